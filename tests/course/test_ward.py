"""`quick_ward` against scikit-learn. Lesson 4's tests hold it to the published run."""

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.preprocessing import normalize

import clustering as cl
from clustering.course.ward import quick_ward


def agrees(X, k):
    return cl.adjusted_rand_index(quick_ward(X, k), AgglomerativeClustering(k).fit_predict(X)) == 1


@pytest.mark.parametrize("seed", range(10))
def test_sparse_rows_with_repeats_get_scikit_learns_clusters(seed):
    rng = np.random.default_rng(seed)
    rows = rng.random((60, 12)) * (rng.random((60, 12)).argsort(axis=1) < 5)
    X = normalize(rows)[rng.integers(60, size=90)]
    X[X == 0] = 0.00001
    before = X.copy()
    assert all(agrees(X, k) for k in (1, 2, 7, 30))
    assert (before == X).all()


@pytest.mark.parametrize("seed", range(10))
def test_evenly_spaced_points_are_paired_as_in_scikit_learn(seed):
    X = np.random.default_rng(seed).permutation(30).reshape(-1, 1) / 32
    for k in (29, 25, 20):
        assert agrees(X, k)
        assert (quick_ward(X * 0.3, k) == quick_ward(X, k)).all()  # now rounding blurs the ties


def test_clusters_are_numbered_from_the_largest():
    assert quick_ward(np.array([[0.9], [0], [0.5], [0.01], [0.51], [0.02]]), 3).tolist() == [2, 0, 1, 0, 1, 0]


@pytest.mark.parametrize(
    ("X", "k", "cause"),
    [(np.eye(3), 0, "not 0"), (np.eye(3), 4, "not 4"), (np.full((3, 3), np.nan), 2, "NaN")],
)
def test_bad_input_is_refused(X, k, cause):
    with pytest.raises(ValueError, match=cause):
        quick_ward(X, k)
