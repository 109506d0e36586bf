from dataclasses import replace

import numpy as np
import pytest

from rhizoflow.compute import Compute
from rhizoflow.dataset.splits import Item
from rhizoflow.errors import UserError
from rhizoflow.evaluation.engine import Task, run_fits
from rhizoflow.evaluation.pairs.folds import _family_folds
from rhizoflow.interactions.models.relatives import constants, network
from rhizoflow.interactions.models.relatives.model import UNSCORED, fit_network
from rhizoflow.interactions.models.relatives.network import Network, PlacedProteins
from rhizoflow.interactions.models.relatives.placing import _nearest, dipeptides
from rhizoflow.interactions.models.relatives.signatures import Rules
from rhizoflow.io.sequences import pair_key, proteins_in, sequence_key
from rhizoflow.io.store.arrays import pack_record, unpack_record
from tests.unit.atlas.simulate import mutated, random_proteins
from tests.unit.interactions.relatives.simulate import (
    FAMILIES,
    FAMILY_OF,
    GENERATIONS,
    SPEC,
    features,
    generation,
    interactions,
    partner_family,
)

KNOWN = dict.fromkeys(sorted(interactions()), 1)
DISTANT = generation(seed=9, rate=0.15)
ORPHAN = random_proteins(1, seed=5)[0]


def run(train, scored=(), source=None):
    tasks = [Task(train, {}, list(scored))]
    return next(run_fits(SPEC, tasks, source or features([*DISTANT, ORPHAN]), 0, Compute()))


def key_of(first, second):
    return pair_key(sequence_key(first), sequence_key(second))


@pytest.fixture(scope="module")
def fitted():
    return run(KNOWN).fitted


def test_a_distant_protein_without_an_embedding_finds_its_partner(fitted):
    scores = PlacedProteins(Network(fitted), DISTANT).against_all(np.arange(FAMILIES))
    np.fill_diagonal(scores, -np.inf)
    assert scores.argmax(axis=1).tolist() == list(map(partner_family, range(FAMILIES)))


def test_a_pair_scores_alike_in_either_order_and_by_either_path(fitted, monkeypatch):
    monkeypatch.setattr(network, "_WALKERS_AT_ONCE", 7)
    monkeypatch.setattr(network, "_PAIRS_AT_ONCE", 50)
    proteins = PlacedProteins(Network(fitted), DISTANT)
    every_pair = np.argwhere(np.ones((FAMILIES, FAMILIES)))
    scores = proteins.of_pairs(every_pair).reshape(FAMILIES, FAMILIES)
    assert (scores == scores.T).all()
    assert scores == pytest.approx(proteins.against_all(np.arange(FAMILIES)), abs=1e-4)


def test_a_score_does_not_depend_on_the_other_queries_or_on_threads(fitted, monkeypatch):
    alone = PlacedProteins(Network(fitted), DISTANT[4:6]).of_pairs(np.array([[0, 1]]))
    monkeypatch.setattr("rhizoflow.homology.kmers.CHUNK_RESIDUES", 500)
    among_others = PlacedProteins(Network(fitted), [ORPHAN] * 4 + DISTANT, threads=2)
    assert among_others.of_pairs(np.array([[8, 9]])) == pytest.approx(alone, abs=1e-4)


def test_a_protein_without_a_relative_is_not_guessed():
    scored = [key_of(ORPHAN, DISTANT[0]), key_of(DISTANT[0], DISTANT[1])]
    orphaned, related = run(KNOWN, scored).probabilities
    assert orphaned == UNSCORED
    assert related > 0.5
    assert run(KNOWN, [key_of(ORPHAN, ORPHAN)]).probabilities.tolist() == [UNSCORED]


def test_evidence_counts_each_interaction_once():
    (a, b, c), others = [texts[0] for texts in GENERATIONS], GENERATIONS[0][1:3]
    links = np.array([[0, 1], [1, 2], [0, 3], [2, 3], [3, 4]])
    arrays = fit_network([a, b, c, *others], np.eye(5, dtype=np.float32), links)
    proteins = PlacedProteins(Network(arrays), [a, b, *others])
    pairs = np.array([[0, 1], [0, 2], [2, 0], [0, 3]])
    assert proteins.known_interactions(pairs).tolist() == [2, 2, 2, 0]


def test_nothing_of_a_withheld_family_reaches_the_fit():
    """Not its interactions, which are inverted here, nor its sequences or embeddings."""
    negatives = [key_of(texts[n], texts[n - 3]) for texts in GENERATIONS for n in range(FAMILIES)]
    labels = KNOWN | dict.fromkeys(negatives, 0)
    items = [Item(key, label, key) for key, label in sorted(labels.items())]
    families = {key: str(family) for key, family in FAMILY_OF.items()}
    fold = next(_family_folds(items, families, [0.25] * 4, "salt"))
    train = {item.key: item.label for item in fold.train}
    scored = [item.key for item in fold.scored]
    learnt = {key for pair in train for key in proteins_in(pair)}

    inverted = {key: 1 - label for key, label in labels.items()}
    tasks = [Task(inverted, {}, []), Task(train, {}, scored)]
    _, after_another_fit = run_fits(SPEC, tasks, features(), 0, Compute())
    stripped = features(embedded=learnt)
    stripped.sequences = {key: stripped.sequences[key] for key in learnt}
    alone = run(train, source=stripped).fitted
    assert alone.keys() == after_another_fit.fitted.keys()
    assert all((alone[name] == after_another_fit.fitted[name]).all() for name in alone)
    assert (after_another_fit.probabilities == UNSCORED).all()  # the families are unrelated


def test_a_withheld_pair_is_not_in_the_network():
    withheld, *kept = KNOWN
    arrays = run(dict.fromkeys(kept, 1), [withheld]).fitted
    keys = np.array(sorted(FAMILY_OF))[arrays["training_rows"]]
    assert sorted(pair_key(*ends) for ends in keys[arrays["links"]]) == kept


def test_a_fit_keeps_its_constants(fitted):
    changed = fitted | {"constants/intercept": np.array([constants.Constants.intercept + 1])}
    before, after = (
        PlacedProteins(Network(arrays), DISTANT[:2]).of_pairs(np.array([[0, 1]]))
        for arrays in (fitted, changed)
    )
    assert after - before == pytest.approx(1, abs=1e-5)


def test_self_pairs_alone_are_refused():
    with pytest.raises(UserError, match="between different proteins"):
        run({key_of(text, text): 1 for text in GENERATIONS[0]})


def test_dipeptides_never_join_two_proteins():
    sequences = ["MKVLAXGIWQRST", "ACD", DISTANT[0]]
    assert (dipeptides(sequences) == np.vstack([dipeptides([text]) for text in sequences])).all()
    assert dipeptides([]).shape == (0, dipeptides(sequences).shape[1])


@pytest.mark.parametrize("width", [5, 41, 100, 1003])
def test_the_nearest_vectors_are_those_of_a_full_sort(width):
    cosines, count = np.random.default_rng(0).random((30, width)), min(41, width)
    columns, values = _nearest(cosines, count)
    assert (np.sort(columns) == np.sort(np.argsort(-cosines)[:, :count])).all()
    assert (values == np.take_along_axis(cosines, columns, 1)).all()


def test_a_fit_is_searched_by_its_own_rules(fitted):
    rules = unpack_record(fitted["signatures/rules"], Rules)
    strict = fitted | {"signatures/rules": pack_record(replace(rules, min_shared_kmers=1000))}
    assert PlacedProteins(Network(fitted), DISTANT).can_score.all()
    assert not PlacedProteins(Network(strict), DISTANT).can_score.any()


def test_a_fit_learns_how_strong_a_match_chance_gives():
    """Proteins of few kinds of residue, which share k-mers by chance even in so small a set."""
    random = np.random.default_rng(0)
    known, strangers = (
        ["".join(random.choice(list("AGPSL"), 200)) for _ in range(count)] for count in (300, 1000)
    )
    links = np.arange(300).reshape(-1, 2)
    arrays = fit_network(known, random.normal(size=(300, 8)), links)
    assert PlacedProteins(Network(arrays), strangers).can_score.mean() < 0.03
    assert PlacedProteins(Network(arrays), mutated(known, 0.1, seed=1)).can_score.all()
    del arrays["constants/least_strength"]
    assert PlacedProteins(Network(arrays), strangers).can_score.mean() > 0.5
