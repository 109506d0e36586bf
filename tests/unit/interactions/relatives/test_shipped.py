"""The shipped pair model, through the functions that users call."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rhizoflow
from rhizoflow.config.file import read_config
from rhizoflow.config.loading import resolve_config
from rhizoflow.interactions.models.relatives.network import Network, PlacedProteins
from rhizoflow.interactions.models.relatives.placing import shuffled
from rhizoflow.interactions.scoring.scorer import NO_RELATIVE
from rhizoflow.io.fasta import read_fasta, write_fasta
from rhizoflow.io.sequences import sequence_key
from rhizoflow.locations import SHIPPED_PAIR_MODEL
from rhizoflow.models.folder import load_pair_model, read_manifest
from tests.support import PAIR_EXAMPLE, example
from tests.unit.atlas.simulate import mutated, random_proteins

PINNED = Path(__file__).parents[3] / "formats/1/released/project"
EXAMPLE = {record.id: record.sequence for record in read_fasta(PAIR_EXAMPLE / "proteins.fasta")}
FIRST, SECOND = (PAIR_EXAMPLE / "pairs.tsv").read_text().splitlines()[1].split("\t")[:2]


@pytest.fixture
def proteome(tmp_path):
    """FIRST is a gene with two isoforms, and has a symbol."""
    others = {name: text for name, text in EXAMPLE.items() if name != FIRST}
    isoforms = {
        "long gene=g1": EXAMPLE[FIRST],
        "short gene=g1": mutated([EXAMPLE[FIRST][:-5]], 0.02, seed=1)[0],
    }
    orphan = {"orphan": random_proteins(1, seed=1)[0]}
    write_fasta(tmp_path / "in.fasta", (others | isoforms | orphan).items())
    (tmp_path / "names.tsv").write_text(f"gene\tsymbol\ng1\tABC1\n{SECOND}\tXYZ2\n")
    return tmp_path / "in.fasta"


def test_it_is_the_model_of_the_config_beside_it():
    config = resolve_config(read_config(SHIPPED_PAIR_MODEL / "config.yaml"))
    manifest = read_manifest(SHIPPED_PAIR_MODEL)
    assert (manifest.model.name, list(manifest.sources)) == (config.ppi.model, config.ppi.sources)
    assert [feature.layer for feature in manifest.model.features] == config.embedding.layers


def test_it_gives_its_pinned_scores():
    """They change only when its weights are replaced."""
    table = rhizoflow.predict_pairs(PINNED / "new-pairs.tsv", PINNED / "new.fasta")
    expected = [0.5056, 0.5407, 0.0078, 0.0061, np.nan]
    assert table["probability"].tolist() == pytest.approx(expected, abs=2e-4, nan_ok=True)
    assert table["evidence"][0] == (
        "like AT5G09810 (moderate match, 14 shared k-mers) and AT2G37620 (moderate match, "
        "36 shared k-mers); 6 known interactions between their families"
    )


def test_hardly_any_shuffled_protein_gets_a_score():
    random = np.random.default_rng(1)
    real = [sequence for _, sequence in example("positives") + example("negatives")]
    shuffles = [shuffled(real[number % len(real)], random) for number in range(4000)]
    (fitted,) = load_pair_model(SHIPPED_PAIR_MODEL).members
    assert PlacedProteins(Network(fitted), shuffles).can_score.mean() <= 0.015
    # A folder that was written before the test goes on scoring what it scored.
    del fitted["constants/least_strength"]
    assert PlacedProteins(Network(fitted), shuffles[:1000]).can_score.mean() > 0.03


def test_evidence_says_how_close_each_match_is(tmp_path):
    trained = load_pair_model(SHIPPED_PAIR_MODEL).training_row
    known = next(
        text for text in EXAMPLE.values() if trained(sequence_key(text)) and len(text) > 250
    )
    copies = {f"at{rate}": mutated([known], rate / 100, seed=1)[0] for rate in (0, 3, 25, 42)}
    write_fasta(tmp_path / "in.fasta", copies.items())
    (tmp_path / "in.tsv").write_text("at0\tat3\nat25\tat42\n")
    evidence = " ".join(
        rhizoflow.predict_pairs(tmp_path / "in.tsv", tmp_path / "in.fasta").evidence
    )
    assert re.findall(r"\((\w+)", evidence) == ["same", "close", "moderate", "weak"]
    counts = list(map(int, re.findall(r"(\d+) shared k-mers", evidence)))
    assert counts[0] > counts[1] > counts[2] >= 3


def test_pairs_have_evidence_and_names_or_a_note(proteome, tmp_path):
    (tmp_path / "in.tsv").write_text(f"long\t{SECOND}\n{SECOND}\tlong\norphan\t{SECOND}\n")
    table = rhizoflow.predict_pairs(tmp_path / "in.tsv", proteome, names=tmp_path / "names.tsv")
    forth, back, orphaned = table.itertuples()
    assert forth.probability == back.probability
    assert (forth.gene_a, forth.symbol_a, forth.symbol_b) == ("g1", "ABC1", "XYZ2")
    forth_genes, back_genes = table["evidence"][:2].str.findall(r"AT\wG\d{5}")
    assert len(forth_genes) == 2
    assert forth_genes == back_genes[::-1]
    assert np.isnan(orphaned.probability)
    assert (orphaned.note, orphaned.evidence) == (f"orphan: {NO_RELATIVE}", "")


def test_partners_are_the_best_other_genes(proteome, tmp_path):
    (tmp_path / "list.txt").write_text("short\norphan\n")
    (tmp_path / "all.tsv").write_text("".join(f"short\t{name}\n" for name in EXAMPLE))
    edges = rhizoflow.predict_partners(
        tmp_path / "list.txt", proteome, top=500, names=tmp_path / "names.tsv"
    )
    every = rhizoflow.predict_pairs(tmp_path / "all.tsv", proteome).dropna(subset="probability")
    ranked = edges[edges["source"] == "short"]
    expected = every.set_index("protein_b").loc[ranked["target"]]
    assert set(ranked["target"]) == set(every["protein_b"])  # so neither `long` nor `orphan`
    assert ranked["probability"].is_monotonic_decreasing
    assert ranked["probability"].tolist() == pytest.approx(list(expected["probability"]), abs=1e-5)
    assert ranked["evidence"].tolist() == expected["evidence"].tolist()
    assert not ranked["note"].str.contains("negative").any()
    assert set(ranked["source_symbol"]) == {"ABC1"}
    assert ranked.set_index("target_gene")["target_symbol"][SECOND] == "XYZ2"
    assert edges[edges["source"] == "orphan"]["note"].tolist() == [NO_RELATIVE]


def test_it_needs_neither_torch_nor_scikit_learn():
    files = str(PAIR_EXAMPLE / "pairs.tsv"), str(PAIR_EXAMPLE / "proteins.fasta")
    program = f"import sys, rhizoflow; rhizoflow.predict_pairs(*{files}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"torch", "sklearn", "transformers"}.isdisjoint(modules)


def test_rice_lists_hold_known_partners_and_no_hub(data, tmp_path):
    """The figures of the model card that the workflow does not give."""
    pairs = pd.read_csv(data / "ppi/rice/pairs.tsv.gz", sep="\t").query("protein_a != protein_b")
    names = sorted({*pairs["protein_a"], *pairs["protein_b"]})
    (tmp_path / "all.txt").write_text("\n".join(names))
    sequences = {
        record.id: record.sequence for record in read_fasta(data / "ppi/rice/proteins.fasta.gz")
    }
    write_fasta(tmp_path / "rice.fasta", ((name, sequences[name]) for name in names))
    edges = rhizoflow.predict_partners(tmp_path / "all.txt", tmp_path / "rice.fasta", top=20)
    lists = edges[edges["target"] != ""].groupby("source")["target"].agg(set)

    known = set(pairs.query("label == 1")[["protein_a", "protein_b"]].itertuples(False, None))
    known |= {pair[::-1] for pair in known}
    found = [(source, target) for source, target in known if target in lists.get(source, ())]
    of_partners = len(found) / len(known)
    of_proteins = len({source for source, _ in found}) / len({source for source, _ in known})
    draws = (lists.sample(200, random_state=seed) for seed in range(20))
    commonest = [max(Counter(draw.explode()).values()) for draw in draws]
    print(f"{of_partners=:.3f} {of_proteins=:.3f} {np.mean(commonest)=} {max(commonest)=}")
    assert of_partners >= 0.25
    assert max(commonest) <= 25
