from dataclasses import astuple

import numpy as np
import pytest
from safetensors.numpy import load, save

from rhizoflow.homology import kmers as kmers_module
from rhizoflow.homology.kmers import Kmers, chunks
from rhizoflow.homology.nearest import GeneIndex, GeneSearch, Nearest
from rhizoflow.homology.postings import Postings
from tests.unit.atlas.simulate import mutated, random_proteins

REFERENCE = random_proteins(30, seed=1)
SEARCH = GeneSearch(neighbours=3)


@pytest.fixture(scope="module")
def index():
    built = GeneIndex.build([f"gene {number}" for number in range(30)], Kmers.of(REFERENCE), SEARCH)
    return GeneIndex(load(save(built.arrays)), SEARCH)


def search(index, sequences):
    parts = [index.nearest(Kmers.of(sequences[chunk])) for chunk in chunks(sequences)]
    return Nearest(*map(np.concatenate, zip(*map(astuple, parts), strict=True)))


def test_a_kmer_never_joins_two_proteins_or_reads_an_unknown_residue():
    kmers = Kmers.of(["MKVLAAGIW", "MKVLAAGIWC", "XKVLAAGIWC", "MKXLAAGIWC", "A" * 50, ""])
    assert kmers.counts.tolist() == [0, 1, 0, 1, 1, 0]


def test_residues_of_one_group_spell_the_same_kmer():
    assert len(set(Kmers.of(["LIFSEQNAGP", "MVYTDKHAGP"]).kmer)) == 1


def test_votes_count_the_kmers_in_common():
    reference, queries = Kmers.of(REFERENCE), Kmers.of(mutated(REFERENCE[:5], 0.2, seed=2))
    postings = Postings.build(reference.kmer, reference.protein, 30, 40)
    votes = postings.votes(queries, sharing=0).toarray()
    *pairs, counts = postings.shared(queries, least=2)
    assert np.array_equal(pairs, np.nonzero(votes >= 2))
    assert np.array_equal(counts, votes[votes >= 2])
    for query, gene in np.ndindex(votes.shape):
        shared = set(queries.kmer[queries.protein == query])
        assert votes[query, gene] == len(shared & set(reference.kmer[reference.protein == gene]))


def test_strength_falls_from_one_with_divergence(index):
    strengths = []
    for rate in (0, 0.03, 0.12):
        found = search(index, mutated(REFERENCE, rate, seed=3))
        assert found.gene[:, 0].tolist() == list(range(30))
        strengths.append(found.strength[:, 0].mean())
    assert 1 == strengths[0] > 0.9 > strengths[1] > 0.7 > strengths[2]
    assert index.genes[7] == "gene 7"


def test_an_unrelated_or_tiny_protein_has_no_nearest_gene(index):
    assert (search(index, [*random_proteins(5, seed=4), "MK"]).gene == -1).all()
    assert search(index, []).gene.shape == (0, 3)


def test_chunks_change_no_result(index, monkeypatch):
    queries = mutated(REFERENCE, 0.1, seed=5)
    whole = search(index, queries)
    monkeypatch.setattr(kmers_module, "CHUNK_RESIDUES", 2000)
    assert np.array_equal(search(index, queries).strength, whole.strength)
