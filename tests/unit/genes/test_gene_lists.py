"""Lists as tools write them, read with the help of a proteome."""

import datetime

import openpyxl
import pandas as pd
import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.lists import read_gene_list, read_ids, read_shortlist
from rhizoflow.io.tables.results import write_table

GENES = ["AT1G01010", "AT1G01020", "AT1G01030"]
SYMBOLS = {"NAC001": GENES[0], "ARV": GENES[1], "PIP1;2": GENES[2], "SE": "AT2G27100"}


def find_gene(name):
    gene = name.partition(".")[0]
    return gene if gene in GENES else SYMBOLS.get(name, "")


@pytest.fixture
def read(tmp_path):
    def read(text, find=find_gene):
        (tmp_path / "list").write_text(text)
        return read_ids(tmp_path / "list", find)

    return read


def table(heading, row):
    rows = [row.format(gene=gene, number=number) for number, gene in enumerate(GENES, start=1)]
    return "\n".join([heading, *rows]) + "\n"


TOOLS = {
    "deseq2": ('"","baseMean","log2FoldChange","padj"', '"{gene}",10.{number},2.5,NA'),
    "deseq2 row names": ("baseMean\tlog2FoldChange\tpadj", "{gene}\t10.5\t2.{number}\t1e-9"),
    "edger with spaces": ('"logFC" "logCPM" "PValue"', '"{gene}" -3.6 6.8 3.9e-15'),
    "r vector": ('"x"', '"{number}" "{gene}"'),
    "r vector as csv": ('"","x"', '"{number}","{gene}"'),
    "r without row names": ("x", "{gene}"),
    "r row numbers": ("gene\tscore", "{number}\t{gene}\t0.5"),
    "pandas": (",0", "{number},{gene}"),
    "bed": ('track name="interval"', "Chr{number}\t100\t900\t{gene}\t0\t+"),
    "bed of a scaffold": ("", "scaffold_7\t100\t900\t{gene}"),
    "terms with semicolons": ("gene,terms", "{gene},GO:0001;GO:000{number}"),
    "browser": ("#chrom\tstart\tname2", "chr1\t{number}00\t{gene}"),
    "browser location": ("Location\tFeature\tType", "Chr1:{number}00..900\t{gene}\tgene"),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tools_table_is_read_with_or_without_a_proteome(read, tool):
    assert read(table(*TOOLS[tool])) == GENES
    if not tool.startswith("browser "):
        assert read(table(*TOOLS[tool]), lambda name: "") == GENES


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("ID,Chr,Pos,SE,P.value,Nearest", "S1_10{number},1,10{number},0.1,1e-8,{gene}"),
        ("CHR  SNP  BP  P  GENE", "  1  rs10{number}  500  1e-8  {gene}"),
        ("Gene\tOrthologue", "Os01g010010{number}\t{gene}"),
        ("Kandidat;Wert", "{gene};0,{number}"),
        ("", "XYZ{number} ({gene})"),
        ("", "{number}. {gene}"),
    ],
)
def test_the_column_of_known_genes_is_read_whatever_its_heading(read, heading, row):
    assert read(table(heading, row)) == GENES


def test_symbols_are_genes_where_the_annotation_has_them(read):
    assert read("Symbol\nNAC001\nARV\nPIP1;2\n") == ["NAC001", "ARV", "PIP1;2"]
    assert read("NAC001, ARV\n") == ["NAC001", "ARV"]
    assert read("AT1G01010 NAC001\nAT1G01020 ARV\n") == GENES[:2]
    assert read("AT1G01010\tNAC001\nAT1G01020\tARV\n") == GENES[:2]


@pytest.mark.parametrize("joint", [";", " ", "|", "/", "-"])
def test_a_cell_may_hold_the_genes_on_both_sides_of_a_marker(read, joint):
    text = f"snp\tgene\nS1_1\tAT1G01010{joint}AT9G99999\nS1_2\tAT1G01020{joint}AT1G01030\n"
    assert read(text) == [GENES[0], "AT9G99999", *GENES[1:]]


@pytest.mark.parametrize(
    "text",
    [
        "product,p,gene_id,Symbol\nNAC domain protein,0.1,AT1G01010,NAC001\nNA,1,AT1G01020,\n",
        "gene,alias,name\nAT1G01010,NAC001,NAC domain protein\nAT1G01020,-,-\n",
        "gene,arabi-symbol,symbol,note\nAT1G01010,X1,NAC001,NAC domain protein\nAT1G01020,X2\n",
        "AT1G01010\tNAC001\tNAC domain protein\nAT1G01020\t\t\n",
    ],
)
def test_a_lists_symbols_and_descriptions_are_kept(tmp_path, text):
    (tmp_path / "list").write_text(text)
    genes = read_gene_list(tmp_path / "list", find_gene)
    assert [(gene.name, gene.symbol, gene.description) for gene in genes] == [
        (GENES[0], "NAC001", "NAC domain protein"),
        (GENES[1], "", ""),
    ]


def test_unknown_genes_at_the_top_are_not_taken_for_headings(read):
    text = "AT9G99999\tn.d.\tNA\nAT1G01010\t1\t2\nAT1G01020\t3\t4\n"
    assert read(text) == ["AT9G99999", *GENES[:2]]


def test_a_stray_known_gene_does_not_outweigh_a_heading(read):
    accessions = [f"Q0WV9{number}" for number in range(8)]
    assert read("Entry\tnote\n" + "\n".join(accessions) + "\tAT1G01010\n") == accessions


def test_a_row_without_a_gene_is_reported(read, caplog):
    assert read("snp,gene\nS1_1,AT1G01010\nS1_2,NA\nS1_3,\n") == GENES[:1]
    assert "column 2 has no ID in line 3, 4" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("left\tright\nAT1G01010\tAT1G01020\nAT1G01020\tAT1G01030\n", "columns 1 and 2 both"),
        (">AT1G01010\nMKV\n", "this is FASTA"),
        ("Chr1\tTAIR\tgene\t1\t90\t.\t+\t.\tID=AT1G01010\n", "this is GFF"),
    ],
)
def test_what_is_no_list_is_named(read, text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_a_workbooks_notes_are_passed_over_and_its_dates_keep_their_rows(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Table S1 lists genes near AT1G01010", "Col-0"])
    genes = workbook.create_sheet("S1")
    for cell in (datetime.datetime(2026, 9, 3), *GENES):
        genes.append([cell])
    workbook.save(tmp_path / "genes.xlsx")
    assert read_ids(tmp_path / "genes.xlsx", find_gene) == ["2026-09-03", *GENES]


@pytest.mark.parametrize("name", ["scores.tsv", "scores.csv", "scores.csv.gz", "scores.xlsx"])
def test_candidates_are_counted_in_genes(tmp_path, name):
    scores = {
        "id": ["-p3", "p2", "p1", "p4", "p5"],
        "length": [90, 80, 200, 90, 90],
        "gene": ["-g2", "g1", "g1", "g3", "g4"],
        "call": pd.array([1, 1, 1, 0, None], dtype="Int64"),
        "rank": pd.array([2, 1, 1, 3, None], dtype="Int64"),
    }
    write_table(tmp_path / name, pd.DataFrame(scores))
    assert read_shortlist(tmp_path / name, None) == ["p1", "-p3"]
    assert read_shortlist(tmp_path / name, 3) == ["p1", "-p3", "p4"]


def test_the_best_of_a_table_of_loci_are_each_locus_s_best(tmp_path):
    rows = ["id,call,rank,locus_rank", "a1,1,1,2", "a2,0,4,1", "b1,1,2,2", "b2,0,3,1", "b3,,,"]
    (tmp_path / "loci.csv").write_text("\n".join(rows))
    assert read_shortlist(tmp_path / "loci.csv", 3) == ["b2", "a2", "a1"]


def test_a_list_of_isoforms_is_counted_in_genes(tmp_path):
    (tmp_path / "list").write_text("AT1G01010.1\nAT1G01010.2\nAT1G01020.1\nAT1G01030.1\n")
    assert read_shortlist(tmp_path / "list", 2, find_gene) == ["AT1G01010.1", "AT1G01020.1"]
