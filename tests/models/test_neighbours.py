import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.neighbors import KNeighborsClassifier

from mltlib.models import KNNClassifier, RBFVoteClassifier
from mltlib.models.neighbours import nearest_neighbours, vote


@pytest.mark.parametrize("d", [2, 20])
@pytest.mark.parametrize("k", [1, 4, 25])
def test_knn_agrees_with_scikit_learn(d, k):
    X, y = make_blobs(1000, d, centers=3, cluster_std=8, random_state=0)
    ours = KNNClassifier(k).fit(X[:600], y[:600])
    theirs = KNeighborsClassifier(k).fit(X[:600], y[:600])
    assert_allclose(ours.predict_proba(X[600:]), theirs.predict_proba(X[600:]))
    assert_array_equal(ours.predict(X[600:]), theirs.predict(X[600:]))


@given(st.integers(0, 999), st.sampled_from([30, 450]), st.integers(1, 3), st.integers(1, 30))
def test_the_earlier_example_wins_a_tie_in_distance(seed, n, d, k):
    X, queries = np.random.default_rng(seed).integers(12, size=(2, n, d))
    expected = cdist(queries, X, "sqeuclidean").argsort(kind="stable")[:, :k]
    assert_array_equal(np.sort(nearest_neighbours(X, queries, k)), np.sort(expected))


@pytest.mark.parametrize("model", [KNNClassifier(2), RBFVoteClassifier(1)])
@pytest.mark.parametrize("y", [[1, -1], [-1, 1]])
def test_the_sign_of_zero_is_minus_one(model, y):
    assert model.fit([[-1], [1]], y).predict([[0]]) == [-1]


def test_the_vote_is_the_gaussian_sum_in_units_of_the_largest_weight():
    rng = np.random.default_rng(0)
    (X, queries), y = 3 * rng.normal(size=(2, 50, 2)), rng.choice([-1, 1], 50)
    queries[:10] *= 3
    weights = np.exp(-0.2 * cdist(queries, X, "sqeuclidean"))
    assert_allclose(vote(X, y, queries, 0.2), weights @ y / weights.max(axis=1))
    assert_array_equal(RBFVoteClassifier(0.2).fit(X, y).predict(queries), np.sign(weights @ y))


def test_the_vote_of_chapter_15_turns_at_2_233():
    X, y = [[1], [-1.1], [-1.2]], [1, -1, -1]
    assert round(brentq(lambda gamma: vote(X, y, [[0]], gamma)[0], 1, 5), 3) == 2.233
    verdicts = [RBFVoteClassifier(g).fit(X, y).predict([[0]])[0] for g in (2.23, 2.24, 1000)]
    assert verdicts == [-1, 1, 1]


def test_a_narrow_vote_is_nearest_neighbour():
    rng = np.random.default_rng(0)
    (X, queries), y = rng.normal(size=(2, 200, 5)), rng.integers(3, size=200)
    predictions = RBFVoteClassifier(1e6).fit(X, y).predict(queries)
    assert_array_equal(predictions, y[cdist(queries, X).argmin(axis=1)])


@pytest.mark.parametrize("model", [KNNClassifier(1), RBFVoteClassifier(1)])
@pytest.mark.parametrize("distance", [1e6, 1e10])
def test_a_far_query_gets_the_label_of_the_example_farthest_out_towards_it(model, distance):
    rng = np.random.default_rng(0)
    (X, directions), y = rng.normal(size=(2, 300, 2)), rng.integers(5, size=300)
    predictions = model.fit(X, y).predict(distance * directions)
    assert_array_equal(predictions, y[(directions @ X.T).argmax(axis=1)])


@pytest.mark.parametrize(
    ("k", "message"), [(0, "n_neighbors must be at least 1"), (3, "more than the examples")]
)
def test_an_impossible_k_is_refused(k, message):
    with pytest.raises(ValueError, match=message):
        KNNClassifier(k).fit([[0], [1]], [0, 1])


@given(st.floats(0.001, 1000), st.sampled_from([1, -1]))
def test_a_tie_between_decimals_goes_to_the_earlier_too(r, side):
    assert nearest_neighbours([[side * r], [-side * r]], [[0]], 1) == [[0]]
