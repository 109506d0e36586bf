from collections import Counter
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rhizoflow.config.loading import resolve_config
from rhizoflow.errors import UserError
from rhizoflow.evaluation.pairs.experiments import pair_experiments
from rhizoflow.evaluation.pairs.folds import PairFolds
from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.dataset.collect import collect_pairs, group_pair_proteins
from rhizoflow.interactions.dataset.compartments import read_compartments
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.fasta import read_fasta, write_fasta
from rhizoflow.io.sequences import proteins_in
from rhizoflow.io.store.shelves import Store
from tests.support import PAIR_EXAMPLE

PROTEINS = [(record.id, record.sequence) for record in read_fasta(PAIR_EXAMPLE / "proteins.fasta")]
LINES = (PAIR_EXAMPLE / "pairs.tsv").read_text().splitlines()[1:]
POSITIVES = [tuple(line.split("\t")[:2]) for line in LINES]


def collect(folder, rows, proteins=PROTEINS, **own):
    write_fasta(folder / "in.fasta", proteins)
    (folder / "in.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    files = {"pairs": str(folder / "in.tsv"), "proteins": str(folder / "in.fasta")}
    config = resolve_config({"ppi": {"datasets": {"set": files | own}}})
    return collect_pairs(config, Downloads(folder), for_papers=True), config


def sampled(sets, method):
    return [pair for pair in sets.by_name["set"].pairs if pair.origin == method]


def degrees(pairs):
    return Counter(end for pair in pairs for end in proteins_in(pair.key))


def test_every_pair_is_kept_or_has_its_reason(tmp_path):
    (a, first), (b, _), (c, _), (d, _) = PROTEINS[:4]
    proteins = [*PROTEINS[:5], ("TWIN", first), ("BROKEN", "MK*V")]
    rows = {
        (a, b, 1): "kept",
        (b, a, 1): "repeated pair",
        ("TWIN", b.lower(), 1): "repeated pair",
        (a, "TWIN", 1): "self pair",
        (c, a, 0): "contradicts a positive",
        (a, c, 1): "kept",
        (c, d, 0): "kept",
        (a, "ABSENT", 1): "ID not found",
        (a, "BROKEN", 1): "unusable sequence",
    }
    own = collect(tmp_path, rows, proteins)[0].by_name["set"]
    assert [pair.status for pair in own.pairs] == list(rows.values())
    assert [protein.status for protein in own.proteins[4:]] == [
        "in no kept pair",
        "repeated sequence",
        "stop codon at position 3",
    ]
    kept = collect(tmp_path, rows, proteins, self_pairs="keep")[0].by_name["set"].kept("own")
    assert len(kept) == 4


def test_pairs_of_other_proteins_than_the_fastas_are_refused(tmp_path):
    with pytest.raises(UserError, match=r"2 of 2 pairs name a protein that the FASTA lacks \(X1"):
        collect(tmp_path, [("X1", "X2"), ("X2", "X3")])


def test_sampled_negatives_keep_each_degree_and_are_never_positives(tmp_path):
    sets, _ = collect(tmp_path, POSITIVES, negatives_per_positive=2)
    own = sets.by_name["set"]
    assert own.negatives == {"own": "degree", "papers": "random"}
    positives = [pair for pair in own.kept("own") if pair.label]
    assert degrees(sampled(sets, "degree")) == degrees(positives * 2)
    for method in ("degree", "random"):
        keys = {pair.key for pair in sampled(sets, method)}
        assert len(keys) == 2 * len(positives)
        assert keys.isdisjoint(pair.key for pair in positives)
        assert all(len(set(proteins_in(key))) == 2 for key in keys)


def test_compartment_negatives_share_no_compartment(tmp_path):
    path = PAIR_EXAMPLE / "compartments.tsv"
    places = [line.split("\t") for line in path.read_text().splitlines()]
    pairs = sampled(collect(tmp_path, POSITIVES, compartments=str(path))[0], "compartments")
    assert len(pairs) > 100
    for pair in pairs:
        one, other = ({c for p, c in places if p == n} for n in (pair.protein_a, pair.protein_b))
        assert one
        assert other
        assert one.isdisjoint(other)


@pytest.mark.parametrize(
    "text",
    [
        "O23714\tNucleus\tcytosol\nO81146\tvacuole\n",
        "id\tplace\nO23714\tNucleus; cytosol.\nO81146\tvacuole\n",
        "Location,Entry,Status\nnucleus,O23714,seen\ncytosol,O23714,seen\nvacuole,O81146,seen\n",
    ],
)
def test_only_the_columns_of_compartments_are_read_as_such(tmp_path, text):
    index = Proteome(read_fasta(PAIR_EXAMPLE / "proteins.fasta"))
    (path := tmp_path / "places.txt").write_text(text)
    expected = {"O23714": {"nucleus", "cytosol"}, "O81146": {"vacuole"}}
    assert read_compartments(path, index) == expected
    path.write_text("id\tplace\tstatus\nO23714\tnucleus\tseen\n")
    with pytest.raises(UserError, match="write `compartment` above"):
        read_compartments(path, index)


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.randoms(use_true_random=False))
def test_the_order_of_rows_and_of_columns_is_irrelevant(tmp_path_factory, random):
    folder = tmp_path_factory.mktemp("order")
    rows = [random.sample(pair, 2) for pair in random.sample(POSITIVES[:90], 90)]
    one, other = (collect(folder, own)[0].by_name["set"] for own in (POSITIVES[:90], rows))
    for protocol in ("own", "papers"):
        assert {p.key for p in one.kept(protocol)} == {p.key for p in other.kept(protocol)}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Shared, so that the families of the same proteins are searched for once."""
    return Store(tmp_path_factory.mktemp("store"))


def fits_of(sets, config, store):
    group_pair_proteins(sets, config, store)
    return PairFolds(sets, config).of(pair_experiments(config, next(iter(config.ppi.datasets)))[0])


def test_new_proteins_have_no_relative_in_training(tmp_path, store):
    twins = [(f"{name}T", sequence[:-1]) for name, sequence in PROTEINS]
    rows = POSITIVES + [(f"{a}T", f"{b}T") for a, b in POSITIVES]
    sets, config = collect(tmp_path, rows, PROTEINS + twins)
    fits = fits_of(sets, config, store)
    stem = {key: p.id[:6] for key, p in sets.by_name["set"].in_use.items()}
    counts = Counter()
    for fit in fits:
        assert {item.key for item in fit.train}.isdisjoint(item.key for item in fit.scored)
        trained = {stem[end] for item in fit.train for end in proteins_in(item.key)}
        for item, part in zip(fit.scored, fit.parts, strict=False):
            new = sum(stem[end] not in trained for end in proteins_in(item.key))
            assert new >= {"cv-c2": 1, "cv-c3": 2}[part]
            counts[part] += 1
    assert min(counts["cv-c2"], counts["cv-c3"]) > 50


def test_pairs_within_a_family_weigh_no_more_among_new_proteins_than_in_the_data(tmp_path, store):
    twins = [(f"{name}T", sequence[:-1]) for name, sequence in PROTEINS]
    rows = POSITIVES + [(name, f"{name}T") for name, _ in PROTEINS]
    sets, config = collect(tmp_path, rows, PROTEINS + twins)
    fits = fits_of(sets, config, store)
    stem = {key: p.id[:6] for key, p in sets.by_name["set"].in_use.items()}

    def share_of_twins(items):
        return mean(len({stem[end] for end in proteins_in(item.key)}) == 1 for item in items)

    everything = [item for fit in fits if fit.evaluation == "cv" for item in fit.scored]
    both_new = [
        item
        for fit in fits
        for item, part in zip(fit.scored, fit.parts, strict=False)
        if part == "cv-c3"
    ]
    assert share_of_twins(both_new) == pytest.approx(share_of_twins(everything), rel=0.5)


def test_a_given_split_is_honoured_and_its_negatives_are_of_its_kind(tmp_path, store):
    old, new = ([name for name, _ in part] for part in (PROTEINS[:60], PROTEINS[60:90]))
    rows = [(a, b, 1, "C1") for step in (1, 2) for a, b in zip(old, old[step:], strict=False)]
    rows += [(a, b, 1, "c2") for a, b in zip(old, new, strict=False)] + [(old[1], old[0], 1, "c2")]
    sets, config = collect(tmp_path, rows)
    assert sets.by_name["set"].pairs[len(rows) - 1].status == "repeated pair"
    for method in ("degree", "random"):
        own = [pair for pair in sampled(sets, method) if pair.split == "c2"]
        assert [(p.protein_a in new) + (p.protein_b in new) for p in own] == [1] * 30
    names = {key: protein.id for key, protein in sets.in_use.items()}
    *_, test = fits = fits_of(sets, config, store)
    assert Counter(test.parts) == {"c2": 60}
    assert {names[end] for f in fits for i in f.train for end in proteins_in(i.key)} == set(old)


@pytest.mark.parametrize("include_test", [False, True])
def test_the_exported_fit_has_the_other_splits_only_on_request(tmp_path, store, include_test):
    rows = [(*pair, 1, "test" if n % 4 == 0 else "train") for n, pair in enumerate(POSITIVES)]
    sets, config = collect(tmp_path, rows)
    config = config.changed(export=config.export.changed(include_test=include_test))
    group_pair_proteins(sets, config, store)
    (fit,) = PairFolds(sets, config).exported(
        pair_experiments(config, next(iter(config.ppi.datasets)))[0]
    )
    splits = {pair.key: pair.split for pair in sets.by_name["set"].kept("own")}
    assert ("test" in {splits[item.key] for item in fit.train}) == include_test
    assert not (include_test and fit.scored)


def test_every_row_of_the_papers_yeast_set_is_accounted_for(data, tmp_path):
    folder = data / "ppi/yeast"
    files = {"pairs": f"{folder}/pairs.tsv.gz", "proteins": f"{folder}/proteins.fasta.gz"}
    config = resolve_config({"ppi": {"datasets": {"yeast": files}}})
    yeast = collect_pairs(config, Downloads(tmp_path), for_papers=True).by_name["yeast"]
    assert Counter(pair.label for pair in yeast.pairs) == {1: 5594, 0: 5594}
    kept = [pair.key for pair in yeast.kept("papers")]
    assert len(set(kept)) == len(kept) > 11_000


def test_too_few_pairs_are_refused(tmp_path, store):
    names = [name for name, _ in PROTEINS]
    sets, config = collect(tmp_path, [(*names[:2], 1), (*names[2:4], 0)])
    with pytest.raises(UserError, match="set: too few pairs for 5 folds"):
        fits_of(sets, config, store)
