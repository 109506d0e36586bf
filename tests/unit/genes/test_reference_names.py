import csv
import gzip
import subprocess
import sys

import pytest

from rhizoflow.cli import upkeep
from rhizoflow.errors import UserError
from rhizoflow.genes.reference_names import ReferenceName, reference_names, unnamed_species
from rhizoflow.genes.uniprot.names import download_names

ARABIDOPSIS, RICE, MAIZE = 3702, 39947, 4577


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def entry(accession, primary, genes, protein, status="reviewed", **cross_references):
    names = {"gene_primary": primary, "gene_names": genes, "protein_name": protein}
    return {"accession": accession, "reviewed": status, **names, **cross_references}


def test_each_species_genes_get_their_best_entry(server):
    server.page_size, server.faults = 2, [None, "error text", "html"]
    server.names = {
        ARABIDOPSIS: [
            entry("A00001", "OLD1", "OLD1 At1g00010", "Fragment", "unreviewed"),
            entry("Q00001", "NA1", "NA1 X2 At1g00010/At1g00020", "Na(+) pump (A (b)) (EC 1.-)"),
            entry("Q00002", "UB1; UB2", "UB1 At2g00010; UB2 At2g00020", "Poly [Cleaved into: A]"),
            entry("Q00003", "β3", "β3", "Lyase (GTP) chain", xref_araport="ATCG00010;"),
            entry("A00002", "At3g00010", "At3g00010", "Kinase", "unreviewed"),
        ],
        RICE: [
            entry("Q00004", "R1", "R1 Os01g0000100 LOC_Os01g00010", "Root one"),
            entry("A00003", "", "", "Root two", xref_ensemblplants="Os02t0000100-01;"),
        ],
        MAIZE: [
            entry(
                "Q00005",
                "M1",
                "M1",
                "Maize one",
                xref_paxdb="4577-GRMZM2G000001_P01;",
                xref_ensemblplants="Zm00001eb000010_T001;Zm00001eb000010_T002;",
            ),
            entry("A00004", "1002", "1002", "Maize two", xref_paxdb="4577-AC000001.3_FGP001;"),
        ],
    }
    expected = {
        "AT1G00010": ReferenceName("NA1", "Na(+) pump", "Q00001"),
        "At1g00020": ReferenceName("NA1", "Na(+) pump", "Q00001"),
        "AT2G00020": ReferenceName("UB2", "Poly", "Q00002"),
        "ATCG00010": ReferenceName("β3", "Lyase (GTP) chain", "Q00003"),
        "AT3G00010": ReferenceName("", "Kinase", "A00002"),
        "Os01g0000100": ReferenceName("R1", "Root one", "Q00004"),
        "Os02g0000100": ReferenceName("", "Root two", "A00003"),
        "GRMZM2G000001": ReferenceName("M1", "Maize one", "Q00005"),
        "Zm00001eb000010": ReferenceName("M1", "Maize one", "Q00005"),
        "AC000001.3_FG001": ReferenceName("", "Maize two", "A00004"),
    }
    assert (reference_names(expected), unnamed_species()) == ({}, ["arabidopsis", "rice", "maize"])
    download_names(server.url)
    assert (reference_names([*expected, "AT5G00010"]), unnamed_species()) == (expected, [])
    server.requests.clear()
    download_names(server.url)
    assert server.requests == []


def test_fetch_gets_a_projects_files_though_the_names_fail(server, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_text(
        f"dataset: {{}}\nuniprot: {{api: '{server.url}'}}\n"
        f"predict: {{proteins: '{server.url}/new.fasta', model: no-model}}\n"
    )
    server.files["new.fasta"], server.faults = b">a\nMKV\n", [None, None, 403]
    upkeep.fetch_all(None)
    assert "Could not get the names of reference genes" in caplog.messages[-1]
    assert len(list(tmp_path.rglob("new.fasta"))) == 1
    assert unnamed_species() == ["rice", "maize"]
    upkeep.fetch_all(None)
    assert (caplog.messages[-1], unnamed_species()) == ("Everything is downloaded.", [])


def test_fetch_gets_the_names_though_a_model_fails(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model.json").write_text("")
    (tmp_path / "config.yaml").write_text("dataset: {}\npredict: {proteins: model.json, model: .}")
    with pytest.raises(UserError, match="damaged"):
        upkeep.fetch_all(server.url)
    assert unnamed_species() == []


def test_reading_names_or_addresses_imports_no_client():
    modules = "genes.reference_names", "io.downloads.addresses", "features.language.weights"
    imports = ", ".join(f"rhizoflow.{module}" for module in modules)
    code = f"import sys, {imports}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"requests", "huggingface_hub", "torch", "Bio"} & set(loaded)


def test_real_names_of_arabidopsis(server, data):
    with gzip.open(data / "atlas/arabidopsis/uniprot_names.tsv.gz", "rt") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    server.names[ARABIDOPSIS] = [
        entry(
            row["uniprot"],
            row["gene_names"].partition(" ")[0],
            row["gene_names"],
            row["protein_names"],
            row["reviewed"],
        )
        for row in rows
    ]
    download_names(server.url)
    names = reference_names(row["gene"] for row in rows)
    assert len(names) > 0.99 * len(rows)
    assert names["AT2G43010"].symbol == "PIF4"
    assert not any("(EC " in found.name for found in names.values())
