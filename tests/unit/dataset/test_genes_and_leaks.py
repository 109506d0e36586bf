"""Draws count genes, IDs belong to a species, and nothing seen is scored as unseen."""

import numpy as np
import pandas as pd
import pytest

from rhizoflow.config.loading import resolve_config
from rhizoflow.dataset.holdout import RELATED_TO_TRAINING, hold_out
from rhizoflow.dataset.proteins import DECOY, KEPT, Dataset, Protein
from rhizoflow.dataset.table import protein_table
from rhizoflow.errors import UserError
from rhizoflow.evaluation.audit import why_no_decoy_test
from rhizoflow.evaluation.calibration import fit_calibration
from rhizoflow.evaluation.experiments import (
    DECOYS,
    audit_experiments,
    compared_experiments,
    main_experiment,
)
from rhizoflow.evaluation.folds import ProteinFolds
from rhizoflow.evaluation.protein_study import ProteinStudy
from rhizoflow.io.fasta import write_fasta
from tests.unit.dataset.test_dataset import invented


def drawn(dataset):
    return [protein for protein in dataset.proteins if protein.source == "proteome"]


@pytest.mark.parametrize("isoform_id", ["Mp_{:03}-R{}", "XP_{:03}{}"], ids=["by name", "by gff"])
def test_no_isoform_of_a_positive_is_drawn_and_no_gene_twice(build, isoform_id):
    gene_of = {isoform_id.format(gene, mark): gene for gene in range(40) for mark in "AB"}
    annotation = "".join(
        f"1\t.\tmRNA\t1\t9\t.\t+\t.\tID={name};Parent=g{gene}\n" for name, gene in gene_of.items()
    )
    dataset = build(
        split=False,
        proteome=[invented(name, 60) for name in gene_of],
        positives="".join(f"{name}\n" for name in list(gene_of)[:9]),
        **({"gff": annotation} if isoform_id.startswith("XP") else {}),
    )
    genes = [gene_of[protein.id] for protein in drawn(dataset)]
    assert len(genes) == len(set(genes)) == 5 * 3 + 5
    assert min(genes) >= 5


@pytest.fixture
def two_species(tmp_path):
    """Both number their genes g0, g1, and so on."""
    for name in ("kale", "rye"):
        records = [(f"g{number}", invented(f"{name}{number}", 60)[1]) for number in range(500)]
        write_fasta(tmp_path / name, records)
    (tmp_path / "list").write_text("".join(f"g{number}\n" for number in range(100)))
    return {name: {"proteome": name} for name in ("kale", "rye")}


def test_two_species_with_the_same_ids_keep_their_false_call_rate(build, two_species):
    positives = [{"file": "list", "species": name} for name in two_species]
    dataset = build(species=two_species, positives=positives, homology="none")
    kept = protein_table(dataset).query(f"status == '{KEPT}'")
    assert kept.groupby(["species", "label"]).size().tolist() == [300, 100, 300, 100]

    shift = 2 * kept["label"].astype(int) + (kept["species"] == "rye")
    kept["score"] = np.random.default_rng(0).normal(shift)
    negatives = kept[kept["label"] == 0]
    strata = ProteinStudy._strata(None, negatives)
    calibration = fit_calibration(
        kept["score"].to_numpy(),
        kept["label"].to_numpy(int),
        [stratum["score"].to_numpy() for stratum in strata],
        dataset.prevalence,
    )
    false_calls = (negatives["score"] > calibration.threshold).groupby(negatives["species"]).mean()
    assert 0.05 < false_calls.max() <= 0.1


def test_a_list_that_fits_two_species_must_name_one(build, two_species):
    with pytest.raises(UserError, match=r"g0 is a gene of both kale and rye.*`species`"):
        build(species=two_species, positives="list")


def test_a_given_test_protein_is_left_out_if_its_family_is_trained_on(build, tmp_path, caplog):
    sources = {}
    for name in ("positives", "negatives"):
        train = [invented(f"{name}{number}.t1", 90) for number in range(4)]
        one_residue_away = (f"near-{name}", f"{train[0][1][:-1]}X")
        unlike_isoform = invented(f"{name}1.t2", 90)
        write_fasta(tmp_path / f"{name}-train", train)
        write_fasta(
            tmp_path / f"{name}-test", [one_residue_away, unlike_isoform, invented(name, 90)]
        )
        sources[name] = [{"file": f"{name}-{split}", "split": split} for split in ("train", "test")]
    dataset = build(**sources)
    left_out = {protein.id: protein.note for protein in dataset.with_status(RELATED_TO_TRAINING)}
    assert left_out["near-positives"] == "in the family of positives0.t1"
    assert left_out["negatives1.t2"] == "in the family of negatives1.t1"
    assert (len(left_out), len(dataset.items("test")), len(dataset.items("train"))) == (4, 2, 8)
    assert "4 of 6 test proteins" in caplog.text


def test_a_given_split_that_has_nothing_unseen_is_refused():
    proteins = [
        Protein(f"{split}{label}", label, split, group=f"family{label}")
        for split in ("train", "test")
        for label in (0, 1)
    ]
    with pytest.raises(UserError, match=r"2 of 2 test proteins.*Remove `split`"):
        hold_out(Dataset(proteins), 0.1, "")


@pytest.mark.parametrize(("spare", "reason"), [(0, "leaves none"), (3, "leaves only 3")])
def test_a_dataset_that_leaves_no_decoys_still_trains(build, spare, reason):
    dataset = build(
        proteome=[invented(f"g{number}", 60) for number in range(80 + spare)],
        positives="".join(f"g{number}\n" for number in range(20)),
        homology="none",
    )
    assert len(dataset.with_status(DECOY)) == spare
    folds, experiments = ProteinFolds(dataset), audit_experiments(build.config)
    assert folds.of(main_experiment(build.config))
    assert [experiment.name for experiment in experiments if not folds.of(experiment)] == [DECOYS]
    audit = pd.DataFrame({"experiment": ["hypergraph-root"]})
    assert reason in why_no_decoy_test(audit, protein_table(dataset), build.config)


def test_too_few_proteins_is_said_once(build):
    positives, negatives = ([invented(f"{kind}{n}", 60) for n in range(4)] for kind in "pn")
    folds = ProteinFolds(build(positives=positives, negatives=negatives, homology="none"))
    with pytest.raises(UserError) as failure:
        folds.of(main_experiment(build.config))
    assert str(failure.value).count("Too few proteins") == 1


@pytest.mark.parametrize(
    ("compare", "message"),
    [
        ([{"label": "a"}, {"label": "a", "protocol": {"negatives_per_positive": 3}}], "a twice"),
        ([{"label": "shuffled-labels"}], "taken"),
        ([{"label": "hypergraph-root", "protocol": {"resamples": 99}}], "taken"),
    ],
)
def test_a_label_names_one_experiment(compare, message):
    with pytest.raises(UserError, match=message):
        compared_experiments(resolve_config({"compare": compare}))
