"""Features computed elsewhere."""

import numpy as np
import pytest

from rhizoflow.errors import UserError
from rhizoflow.features.imported import find_files, read_imported
from rhizoflow.io.fasta import read_fasta
from tests.support import Workspace, the_mistake


@pytest.mark.parametrize(
    ("kind", "folder", "count", "field", "width"),
    [
        ("pssm", "pssm", 18, "values", 20),
        ("embedding", "prott5", 3, "values", 1024),
        ("contacts", "contacts", 6, "nearest", 49),
    ],
)
def test_the_authors_files(data, kind, folder, count, field, width):
    sequences = {r.id: r.sequence for r in read_fasta(data / "reference/proteins.fasta")}
    files = find_files(kind, data / "reference" / folder, sequences, allow_missing=True)
    assert len(files) == count
    for name, path in files.items():
        assert read_imported(kind, path, sequences[name])[field].shape == (
            len(sequences[name]),
            width,
        )
        with pytest.raises(UserError, match=path.name):
            read_imported(kind, path, sequences[name][:-1])
    if kind == "pssm":
        with pytest.raises(UserError, match="differ at position 2"):
            read_imported(kind, files["Q94A65"], "MW" + sequences["Q94A65"][2:])


def test_a_pickled_map_is_refused(tmp_path):
    np.save(tmp_path / "a.npy", np.array([{"not": "numbers"}]), allow_pickle=True)
    with pytest.raises(UserError, match="not a plain array"):
        read_imported("contacts", tmp_path / "a.npy", "M")


def test_a_project_on_imported_features_needs_no_model_and_no_database(tmp_path):
    folders = {kind: kind for kind in ("pssm", "embedding", "contacts")}
    project = Workspace.tiny(
        tmp_path, "no/such-model", imports=folders, pssm={"database": "absent"}
    )
    random = np.random.default_rng(0)
    for kind in folders:
        (tmp_path / kind).mkdir()
    for name, sequence in project.read("positives.fasta") + project.read("negatives.fasta"):
        rows = (f"{n:5} {letter} " + " -1" * 20 for n, letter in enumerate(sequence, start=1))
        (tmp_path / "pssm" / f"{name}_pssm.txt").write_text("\n".join(rows))
        np.savetxt(tmp_path / "embedding" / name, random.random((len(sequence), 5)), delimiter=",")
        np.save(tmp_path / "contacts" / name, random.random((len(sequence),) * 2))
    assert project.run().jobs.keys() == {"supplied", "neural", "classical"}

    predict = ["predict", "positives.fasta", "--model", "results/model", "-o", "results/out.tsv"]
    project.command(*predict, *(f"--import-{kind}={kind}" for kind in folders))
    assert project.table("out.tsv")["probability"].count() == 24
    assert "FOLDER" in the_mistake(project.command(*predict, status=2))

    name = project.table("dataset/proteins.tsv").query("status == 'kept'")["id"].iloc[0]
    np.save(tmp_path / "contacts" / name, random.random((9, 9)))
    assert f"{name}.npy has the shape (9, 9)" in the_mistake(project.command("run", status=2))
