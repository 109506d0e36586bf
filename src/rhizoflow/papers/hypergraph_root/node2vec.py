"""node2vec on STRING's links. It never sees a label."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from rhizoflow.interactions.files.databases import read_string_links

DIMENSIONS = 512
# node2vec's own defaults, with p = q = 1. Graph-Root's values are not known.
WALKS_A_NODE = 10
WALK_LENGTH = 80
WINDOW = 10


def read_links(paths: Sequence[Path]) -> tuple[list[str], csr_array]:
    """The proteins in order of name, and the symmetric matrix of their scores."""
    tables = [read_string_links(path) for path in paths]
    ends = ("protein1", "protein2")
    names = sorted({name for table in tables for end in ends for name in table[end].cat.categories})
    rows, columns = (
        np.concatenate([table[end].cat.set_categories(names).cat.codes for table in tables])
        for end in ends
    )
    scores = np.concatenate([table["combined_score"] for table in tables])
    links = csr_array((scores, (rows, columns)), shape=(len(names), len(names)))
    return names, csr_array(links.maximum(links.T))


class _Walks:
    """The same walks on every pass, made anew so that they are never all in memory."""

    def __init__(self, links: csr_array, seed: int) -> None:
        self._links, self._seed = links, seed

    def __iter__(self) -> Iterator[list[int]]:
        random = np.random.default_rng(self._seed)
        cumulative = np.concatenate([[0], np.cumsum(self._links.data, dtype=np.float64)])
        bounds = cumulative[self._links.indptr]
        for _ in range(WALKS_A_NODE):
            steps = [random.permutation(np.flatnonzero(np.diff(bounds)))]
            while len(steps) < WALK_LENGTH:
                drawn = random.uniform(bounds[steps[-1]], bounds[steps[-1] + 1])
                steps.append(self._links.indices[np.searchsorted(cumulative, drawn, "right") - 1])
            yield from (walk.tolist() for walk in np.column_stack(steps))


def node2vec(links: csr_array, seed: int) -> np.ndarray:
    """A row for each node; zeros for one without links."""
    from gensim.models import Word2Vec  # optional: only Graph-Root's network branch needs it

    # One worker, because more would make the result depend on their timing.
    model = Word2Vec(
        _Walks(links, seed),
        vector_size=DIMENSIONS,
        window=WINDOW,
        min_count=1,
        sg=1,
        epochs=1,
        workers=1,
        seed=seed,
    )
    vectors = np.zeros((links.shape[0], DIMENSIONS), dtype=np.float32)
    vectors[model.wv.index_to_key] = model.wv.vectors
    return vectors
