"""From a contact map to the hypergraph, or graph, that a convolution runs on."""

from typing import Literal

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from rhizoflow.io.store.shelves import Entry

MAX_NEIGHBOURS = 48
PAIRS_PER_RESIDUE = 3

GraphKind = Literal["hypergraph", "authors-hypergraph", "gcn", "unnormalised-gcn"]


def summarise_contacts(contacts: np.ndarray) -> Entry:
    """All that any graph needs of a map, in space that is linear in the protein's length."""
    pairs, rows = strongest_pairs(contacts), contacts.astype(np.float64)
    binary = _adjacency(pairs, len(contacts))
    return {
        "nearest": _nearest_rows(rows @ rows.T),
        "nearest_binary": _nearest_rows((binary @ binary).toarray()),
        "pairs": pairs,
    }


def _nearest_rows(products: np.ndarray) -> np.ndarray:
    """For each row, itself and then its nearest rows by Euclidean distance; ties by position.

    `products` are those of every two rows. Sorting whole rows would take longer than a GPU takes
    to make the map, so only the few that are kept are sorted.
    """
    distances = np.diag(products)[None, :] - 2 * products  # less a constant for each row
    np.fill_diagonal(distances, -np.inf)
    count = min(MAX_NEIGHBOURS + 1, len(distances))
    limits = np.partition(distances, count - 1, axis=1)[:, count - 1, None]
    is_nearer, is_tied = distances < limits, distances == limits
    places_left = count - is_nearer.sum(axis=1, keepdims=True)
    is_kept = is_nearer | (is_tied & (is_tied.cumsum(axis=1, dtype=np.int32) <= places_left))
    kept = (np.flatnonzero(is_kept) % len(distances)).reshape(-1, count)
    order = np.argsort(np.take_along_axis(distances, kept, 1), axis=1, kind="stable")
    return np.take_along_axis(kept, order, 1).astype(np.int32)


def strongest_pairs(contacts: np.ndarray) -> np.ndarray:
    """The 3L most probable pairs of the upper triangle."""
    first, second = np.triu_indices(len(contacts), k=1)
    strengths = contacts[first, second]
    count = min(PAIRS_PER_RESIDUE * len(contacts), len(strengths))
    chosen = np.sort(np.argpartition(-strengths, count - 1)[:count]) if count else slice(0)
    return np.column_stack([first[chosen], second[chosen]]).astype(np.int32)


def propagation_factors(summary: Entry, kind: GraphKind, neighbours: int) -> list[csr_array]:
    """Sparse matrices whose product is the symmetric operator of one convolution."""
    if kind == "hypergraph":
        return _hypergraph_factors(summary["nearest"][:, : neighbours + 1])
    if kind == "authors-hypergraph":
        return _hypergraph_factors(summary["nearest_binary"][:, :neighbours])
    adjacency = _adjacency(summary["pairs"], len(summary["nearest"]))
    if kind == "unnormalised-gcn":
        return [adjacency]
    scale = diags_array(adjacency.sum(axis=1) ** -0.5)
    return [csr_array(scale @ adjacency @ scale)]


def _hypergraph_factors(members: np.ndarray) -> list[csr_array]:
    """Equation 2's operator as B and its transpose, where B = Dv^-1/2 H De^-1/2."""
    length, edge_size = members.shape
    vertices = members.ravel()
    weights = (np.bincount(vertices)[vertices] * edge_size) ** -0.5
    starts = np.arange(length + 1, dtype=np.int32) * edge_size
    to_edges = csr_array((weights.astype(np.float32), vertices, starts), shape=(length, length))
    return [csr_array(to_edges.T), to_edges]


def _adjacency(pairs: np.ndarray, length: int) -> csr_array:
    upper = csr_array((np.ones(len(pairs), dtype=np.float32), pairs.T), shape=(length, length))
    return csr_array(upper + upper.T + eye_array(length, dtype=np.float32))
