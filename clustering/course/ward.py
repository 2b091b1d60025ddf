"""Ward's clustering for lesson 4's TF-IDF vectors, without the 50 million distances between the headlines.

Follow each cluster to its nearest neighbour until two are each other's, and merge those (Murtagh 1983). A headline
has few words, so its distance to every centre is quick to find. Ties go by the order of the rows, as in scikit-learn,
and the published clustering depends on that. The two can differ where scikit-learn's rounding splits a tie.
"""

from collections.abc import Iterator

import numpy as np

from ..common.arrays import Array

TIE = 1e-12  # costs that differ by less are equal, however the processor rounds; the rows have length 1
CLEAR_AT = 0.9  # merged clusters are cleared away when only this share of the places is in use


def quick_ward(X: Array, k: int) -> Array:
    """Return the clusters of ``AgglomerativeClustering(k)``, numbered from the largest."""
    if not 1 <= k <= len(X):
        raise ValueError(f"k must be from 1 to the number of rows, {len(X):,}, not {k}.")
    merges = list(_merges(np.asarray_chkfinite(X, float)))
    joined = np.arange(len(X))
    for place in _cheapest_first(np.array([cost for cost, _, _ in merges]))[: len(X) - k]:
        _, first, second = merges[place]
        joined[joined == joined[first]] = joined[second]
    _, clusters, sizes = np.unique(joined, return_inverse=True, return_counts=True)
    return np.argsort(-sizes, kind="stable").argsort()[clusters]


def _cheapest_first(costs: Array) -> Array:
    """Return the places of the costs in rising order. Tied ones keep the order that they came in."""
    order = costs.argsort()
    levels = np.cumsum(np.diff(costs[order], prepend=0) > TIE)
    return order[np.lexsort((order, levels))]


def _merges(X: Array) -> Iterator[tuple[float, int, int]]:
    """Yield what each merge adds to the sum of squares, and a row from each of its two clusters."""
    centres = (X - X.min(axis=0)).T.copy()  # a column for each cluster, with 0 for a word that it lacks
    squares = (centres**2).sum(axis=0)  # infinite, once a cluster has been merged into another
    rows, inverse_sizes = np.arange(len(X)), np.ones(len(X))
    chain: list[int] = []
    for n_left in range(len(X), 1, -1):
        if n_left < CLEAR_AT * len(rows):
            kept = np.flatnonzero(squares < np.inf)
            chain, centres = kept.searchsorted(chain).tolist(), centres.take(kept, axis=1)
            squares, rows, inverse_sizes = squares[kept], rows[kept], inverse_sizes[kept]
        chain = chain or [int(np.argmax(squares < np.inf))]
        while True:
            costs = _costs(chain[-1], centres, squares, inverse_sizes)
            nearest = costs <= costs.min() + TIE
            if len(chain) > 1 and nearest[chain[-2]]:
                break
            chain.append(int(nearest.argmax()))
        first, second = pair = sorted([chain.pop(), chain.pop()])
        yield costs.min(), rows[first], rows[second]
        sizes = 1 / inverse_sizes[pair]
        centres[:, second] = centre = centres[:, pair] @ sizes / sizes.sum()
        squares[first], squares[second], inverse_sizes[second] = np.inf, centre @ centre, 1 / sizes.sum()


def _costs(cluster: int, centres: Array, squares: Array, inverse_sizes: Array) -> Array:
    """Return Ward's cost of merging a cluster with each: their centres' squared distance, over 1/size + 1/size."""
    words = centres[:, cluster].nonzero()[0]
    costs: Array = (-2 * centres[words, cluster]) @ centres[words]
    costs += squares
    costs += squares[cluster]
    costs /= inverse_sizes + inverse_sizes[cluster]
    costs[cluster] = np.inf
    return costs
