import shutil

import pytest
from safetensors.numpy import save

from rhizoflow.atlas.fitting.collect import collect_species
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.config.file import read_config
from rhizoflow.config.loading import resolve_config
from rhizoflow.errors import UserError
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.locations import RESOURCES
from tests.support import merged

PRESET = read_config(RESOURCES / "presets/atlas.yaml")


@pytest.fixture
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(RESOURCES / "atlas-example", tmp_path / "atlas-example")


def collect(name, atlas=(), **section):
    changes = {"atlas": dict(atlas) | {"species": {name: section}}}
    config = resolve_config(merged(PRESET, changes))
    return collect_species(name, config.atlas, Downloads(RESOURCES / "unused"))


def test_the_order_of_rows_changes_no_byte_of_a_species(example):
    before = save(collect("simulated_a")[0].to_arrays())
    for name in ("simulated_a_1.tsv", "Orthogroups.tsv"):
        heading, *rows = (example / name).read_text().splitlines()
        (example / name).write_text("\n".join([heading, *rows[::-1]]))
    arrays = collect("simulated_a")[0].to_arrays()
    assert save(arrays) == before == save(ReferenceSpecies.from_arrays(arrays).to_arrays())


def test_unsupported_genes_are_listed_but_not_used(example):
    (example / "supported.txt").write_text("".join(f"SIMB{n:05}\n" for n in range(1, 300)))
    species, fates, _ = collect("simulated_b", supported_genes="atlas-example/supported.txt")
    assert "SIMB00000" not in {*species.sequences, *species.labels, *species.families}
    assert fates["sequence"].value_counts().to_dict() == {"kept": 299, "not supported": 1}


@pytest.mark.parametrize(
    ("text", "column"),
    [("simb00007\n", None), ("other\tgene\troot\nx1\tSIMB00007\t1\nx2\tSIMB00008\t0\n", "root")],
)
def test_known_genes_come_from_a_list_or_a_flagged_table(example, text, column):
    (example / "known.tsv").write_text(text)
    species, *_ = collect("simulated_b", known_genes="atlas-example/known.tsv", known_column=column)
    assert species.known_genes == ["SIMB00007"]


def test_all_that_is_known_of_the_genes_is_read(example):
    files = {
        "known": "My genes\n\ngene;Root;mutant\nSIMB00001;1;TRUE\nSIMB00002;0;\nSIMB00003;;\n",
        "go": "db\tSIMB00001\tenables\tGO:0003700\ndb\tSIMB00001\tNOT|enables\tGO:0005215\n",
        "pairs": "protein_a,protein_b,label\nSIMB00002,SIMB00001,1\nSIMB00003,SIMB00001,0\n",
        "peer": "gene;score\nSIMB00001;0,25\nSIMB00002;NA\n",
        "ids": "old,v2\nSIMB00001,N1\nSIMB00002,N2\nGONE00009,N2\nSIMB00003,N3\nSIMB00003,N4\n",
        "bed": "".join(f"1\t{n}00\t{n}50\tSIMB{n:05}\n" for n in range(300)),
    }
    for name, text in files.items():
        (example.parent / name).write_text(text)
    species, *_ = collect(
        "simulated_b",
        known_genes="known",
        known_column="root",
        known_subsets="mutant",
        go_terms="go",
        interactions="pairs",
        compared_scores={"peer": "peer"},
        new_ids={"file": "ids", "column": "v2"},
        gff="bed",
    )
    knowledge = ReferenceSpecies.from_arrays(species.to_arrays()).knowledge
    assert (species.known_genes, knowledge.studied_genes) == (["SIMB00001"], ["SIMB00002"])
    assert knowledge.subsets == {"mutant": ["SIMB00001"]}
    assert knowledge.go_terms == {"SIMB00001": "GO:0003700"}
    assert knowledge.interactions == [("SIMB00001", "SIMB00002")]
    assert knowledge.compared_scores == {"peer": {"SIMB00001": 0.25}}
    assert knowledge.new_ids == {"SIMB00001": "N1"}
    assert knowledge.places["SIMB00002"] == ("1", 201, 250)


def test_a_flag_that_is_neither_1_nor_0_is_refused(example):
    (example / "known.tsv").write_text("gene\troot\nSIMB00001\t1\nSIMB00002\tperhaps\n")
    with pytest.raises(UserError, match="line 3: root is perhaps"):
        collect("simulated_b", known_genes="atlas-example/known.tsv", known_column="root")


@pytest.mark.parametrize(
    "words", [{"tissue": ["root", "stem"]}, {"tissue": "root", "tissues": ["stem", "radicle"]}]
)
def test_a_tissue_can_have_several_words(example, words):
    (reading,) = collect("simulated_b", atlas=words).readings
    assert [tissue.name for tissue in reading.tissues if tissue.is_target] == ["root", "stem"]


def test_orthogroups_of_other_genes_are_refused(example):
    with pytest.raises(UserError, match="only 0 genes of simulated_b"):
        collect("simulated_b", orthogroups_name="simulated_c")


def test_too_few_specific_genes_are_refused(example):
    with pytest.raises(UserError, match="has 0 specific genes"):
        collect("simulated_b", atlas={"fold_change": 1000})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"orthogroups": None}, "simulated_d has no proteome, so it needs `orthogroups`"),
        ({"species": {"simulated_b": {"expression": None}}}, "needs three species"),
        ({"species": {"simulated_c": {"proteome": None}}}, "`proteome`, `expression` or both"),
        ({"species": {"../x": {"proteome": "x.fasta"}}}, "pattern"),
    ],
)
def test_a_config_that_cannot_be_fitted_is_refused(changes, message):
    with pytest.raises(UserError, match=message):
        resolve_config(merged(PRESET, {"atlas": changes}))
