import pytest

import rhizoflow
from rhizoflow.cli.example import write_example
from rhizoflow.errors import UserError
from rhizoflow.genes.proteome import read_proteome


def test_the_example_is_of_named_genes_and_can_be_written_again(tmp_path):
    write_example(tmp_path / "new")
    write_example(tmp_path / "new")
    genes = read_proteome(tmp_path / "new/example.fasta.gz").genes
    assert genes["AT1G66470"].symbol == "RHD6"
    assert all(gene.symbol and gene.description and gene.protein.key for gene in genes.values())


def test_the_example_gives_a_page_on_which_root_genes_are_called(tmp_path):
    write_example(tmp_path)
    table = rhizoflow.predict(tmp_path / "example.fasta.gz", report=tmp_path / "page.html")
    calls = table.set_index("symbol")["call"]
    assert calls[["CASP1", "RHD6", "RBCS1A", "AP3"]].tolist() == [1, 1, 0, 0]
    assert "185 genes" in (tmp_path / "page.html").read_text()


def test_it_replaces_no_other_file(tmp_path):
    (tmp_path / "example.fasta.gz").write_text("mine")
    with pytest.raises(UserError, match="another file"):
        write_example(tmp_path)
    assert (tmp_path / "example.fasta.gz").read_text() == "mine"
