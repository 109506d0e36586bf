import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.proteome import NOT_FOUND
from tests.unit.genes.support import found, proteome_of

HEADERS = ["AT1G01010.1 gene_symbol:OLD1", "AT1G01020.1"]
UNIPROT = (
    "Entry\tReviewed\tEntry Name\tProtein names\tGene Names\tLength\n"
    "A0A0000001\tunreviewed\tA_ARATH\tUncharacterized protein\tXYZ1 root pump At1g01010\t80\n"
    "P00001\treviewed\tB_ARATH\tRoot pump (EC 1.1.1.1) (Pump 1)\tPIP1;2 At1g01010 T1A1.1\t80\n"
    "P00002\treviewed\tC_ARATH\tOther protein\tAt1g01020 T1A1.2\t80\n"
)


@pytest.mark.parametrize(
    "table",
    [
        UNIPROT,
        "AT1G01010\tPIP1;2\tRoot pump\n",
        "My genes\ndescription,gene,symbol\nOther,AT5G00001,A1\nRoot pump,at1g01010.1,PIP1;2\n",
        "Gene stable ID\tGene name\tGene description\nAT1G01010\tPIP1;2\tRoot pump [Source:X]\n",
        '"symbol" "name"\n"AT1G01010" "PIP1;2" "Root pump"\n"AT1G01020" NA NA\n',
        "locus\tarabi-symbol\tsymbol\tdefline\nAT1G01010\tHIT1\tPIP1;2, PIP1B\tRoot pump\n",
        "gene\tparalogues\tsymbol\tnote\nAT1G01010\tAT1G01020 AT1G01010\tPIP1;2\tRoot pump\n",
        "gene       symbol  description\nAT1G01010  PIP1;2  Root pump\nAT1G01020\n",
    ],
    ids=["UniProt", "no heading", "title", "BioMart", "R", "best hit", "paralogues", "typed"],
)
def test_a_table_names_its_genes(tmp_path, table):
    proteome = proteome_of(tmp_path, HEADERS, names=table)
    named, unnamed = proteome.genes.values()
    assert (named.symbol, named.description, unnamed.symbol) == ("PIP1;2", "Root pump", "")
    assert found(proteome, "pip1;2") == found(proteome, "OLD1") == "AT1G01010.1"
    assert {proteome.find(name).problem for name in ["HIT1", "pump", "T1A1.1", "80"]} == {NOT_FOUND}


def test_uniprots_accessions_find_their_gene(tmp_path):
    assert found(proteome_of(tmp_path, HEADERS, names=UNIPROT), "P00002") == "AT1G01020.1"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("gene\tsymbol\nSolyc01g005000\tA1\n", "no column holds the proteome's gene IDs"),
        ("gene\tleaf\troot\nAT1G01010\t1\t2\n", "write `symbol` or `description`"),
    ],
)
def test_a_table_without_names_for_these_genes_is_refused(tmp_path, table, cause):
    with pytest.raises(UserError, match=cause):
        proteome_of(tmp_path, HEADERS, names=table)
