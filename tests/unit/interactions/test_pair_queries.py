from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.files.rows import NOT_PROTEINS
from rhizoflow.interactions.scoring.pairs import _read_queries
from rhizoflow.io.fasta import Record


def test_a_protein_and_a_promoter_are_not_scored_as_a_pair(tmp_path):
    proteome = Proteome(Record(name, "", f"MKVLAAGIWDERTY{name[0]}", "") for name in ("A10", "C20"))
    (tmp_path / "network.sif").write_text("A10 pp C20\nA10 pd C20\n")
    queries = _read_queries(proteome, tmp_path / "network.sif")
    assert [query.problem for query in queries] == ["", NOT_PROTEINS]
