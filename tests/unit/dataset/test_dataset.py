import random

import numpy as np
import pytest

from rhizoflow.config.loading import resolve_config
from rhizoflow.dataset.collect import collect
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, NOT_DRAWN
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import audit_experiments, main_experiment
from rhizoflow.evaluation.folds import ProteinFolds
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.sequences import AMINO_ACIDS
from tests.support import example


def invented(name, length):
    return name, "".join(random.Random(name).choices(AMINO_ACIDS, k=length))


def mutated(sequence, every):
    return "".join("W" if n % every == 0 else letter for n, letter in enumerate(sequence))


def test_every_record_is_kept_or_has_its_reason(build):
    positives = [invented(f"p{n}", 100) for n in range(12)]
    first, second = positives[0][1], positives[1][1]
    oddities = [
        ("again", first.lower()),
        ("longer relative", mutated(second, 10) + "MKVLA"),
        ("stop", "MKVLAAGIW*MKVLAAGIW"),
        invented("long", 1001),
        invented("short", 10),
    ]
    negatives = [invented(f"n{n}", 1000) for n in range(12)] + oddities
    dataset = build(positives=[*positives, ("z", first)], negatives=negatives, homology="cd-hit")
    assert len(dataset.proteins) == 13 + 17
    assert {p.id: (p.status, p.note) for p in dataset.proteins if p.status != KEPT} == {
        "z": ("repeated sequence", "same as p0"),
        "again": ("same sequence as a positive", "same as p0"),
        "longer": ("redundant by CD-HIT", "represented by p1"),
        "stop": ("stop codon at position 10", ""),
        "long": ("longer than 1,000 residues", ""),
        "short": ("shorter than 11 residues", ""),
    }
    assert all(bool(p.split) == (p.status == KEPT) for p in dataset.proteins)


def test_paralogues_are_kept_and_no_fit_parts_a_family(build):
    positives, negatives = ([invented(f"{c}{n}", 120) for n in range(25)] for c in "pn")
    relatives = [(f"{name}-relative", mutated(sequence, 3)) for name, sequence in positives]
    dataset = build(positives=positives + relatives[:10], negatives=negatives + relatives[10:])
    assert len(dataset.with_status(KEPT)) == 75
    family = {key: protein.id.split("-")[0] for key, protein in dataset.in_use.items()}
    folds = ProteinFolds(dataset)
    for experiment in (main_experiment(build.config), *audit_experiments(build.config)):
        for fit in folds.of(experiment):
            parts = [
                {family[i.key] for i in part} for part in (fit.train, fit.validation, fit.scored)
            ]
            assert sum(map(len, parts)) == len(set().union(*parts))
            assert bool(fit.validation) == experiment.model.registration.neural


def test_drawn_negatives_match_in_length_and_support(build):
    lengths = random.Random(0).choices(range(50, 900), k=1500)
    proteome = [invented(f"GENE{n}_T01", length) for n, length in enumerate(lengths)]
    positives = [n for n, length in enumerate(lengths) if length > 600 and n % 2 == 0][:20]
    dataset = build(
        split=False,
        positives="".join(f"gene{n}\n" for n in positives),
        proteome=[*proteome, invented(f"GENE{positives[0]}_T02", 600)],
        supported_genes="".join(f"GENE{n}\n" for n in range(0, 1500, 2)),
    )
    negatives = [p for p in dataset.with_status(KEPT) if p.label == 0]
    drawn = [int(p.id[4:-4]) for p in negatives + dataset.with_status(DECOY)]
    assert (len(negatives), len(set(drawn) - set(positives))) == (60, 80)
    assert all(n % 2 == 0 for n in drawn)
    assert np.mean([lengths[n] for n in drawn]) == pytest.approx(
        np.mean([lengths[n] for n in positives]), rel=0.05
    )
    assert dataset.prevalence == pytest.approx(20 / 1500)


def test_labels_from_expression_in_any_tissue(build):
    rows = {
        "up": "1,40,0",
        "low": "0,4,0",
        "weak": "20,40,0",
        "a": "9,2,9",
        "b": "9,0,0",
        "lost": "0,9,0",
    }
    dataset = build(
        split=False,
        expression="gene,leaf,Young Nodules,nodule 2\n"
        + "".join(f"{g},{r}\n" for g, r in rows.items()),
        proteome=[invented(name, 50) for name in list(rows)[:-1]],
        tissues="nodule",
        negatives_per_positive=2,
    )
    assert [(p.id, p.label, p.status) for p in dataset.proteins] == [
        ("up", 1, KEPT),
        ("low", None, BETWEEN),
        ("weak", None, BETWEEN),
        ("a", 0, KEPT),
        ("b", 0, KEPT),
        ("lost", 1, "ID not found"),
    ]
    assert NOT_DRAWN not in {p.status for p in dataset.proteins}


def test_a_given_split_is_kept_and_nothing_is_clustered(build, tmp_path):
    sources = {}
    for name in ("positives", "negatives"):
        records = example(name, 12)
        for split, own in (("train", records[:4]), ("test", records[4:])):
            write_fasta(tmp_path / f"{name}-{split}", own)
        sources[name] = [{"file": f"{name}-{split}", "split": split} for split in ("train", "test")]
    dataset = build(**sources, homology="none")
    assert [protein.split for protein in dataset.proteins] == (["train"] * 4 + ["test"] * 8) * 2


def test_accessions_come_from_a_pinned_release(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_fasta(tmp_path / "release", [(f"sp|{a}|X_ARATH", s) for a, s in example("negatives", 3)])
    (tmp_path / "list").write_text("".join(f"{a}\r\n" for a, _ in example("negatives", 4)))
    write_fasta(tmp_path / "positives", example("positives", 1))
    settings = {"positives": "positives", "negatives": "list"}
    config = resolve_config({"dataset": settings, "uniprot": {"release": "release"}})
    statuses = [protein.status for protein in collect(config, Downloads(tmp_path)).proteins]
    assert statuses == [KEPT] * 4 + ["ID not found"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"positives": "Zm1\nZm2\ng1\n", "proteome": [invented("g1", 50)]}, "2 of 3 IDs match no"),
        ({"positives": [invented("a", 50)], "negatives": [invented("a", 60)]}, "The ID a names"),
        ({"positives": [invented("a", 50)]}, "needs `negatives`, or a `proteome`"),
        (
            {"positives": [invented("a", 5)], "negatives": [invented("b", 60)]},
            "No positive is left",
        ),
        (
            {"expression": "gene,a,b\ng1,1,2\n", "proteome": [invented("g1", 50)]},
            "no column is root",
        ),
    ],
)
def test_mistakes(build, settings, message):
    with pytest.raises(UserError, match=message):
        build(**settings)
