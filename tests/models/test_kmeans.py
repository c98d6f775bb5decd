from collections import Counter
from itertools import islice, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import chisquare
from sklearn import cluster
from sklearn.datasets import make_blobs
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from mltlib.models import KMeans, RBFRegressor
from mltlib.models.kmeans import half_steps, kmeans_plus_plus


@pytest.mark.parametrize(("n", "d", "k"), [(300, 2, 4), (20_000, 5, 9), (1500, 30, 300), (9, 3, 1)])
def test_agrees_with_scikit_learn_from_the_same_start(n, d, k):
    X, _ = make_blobs(n, d, centers=6, cluster_std=4, random_state=0)
    ours, theirs = KMeans(k, init=X[:k]).fit(X), cluster.KMeans(k, init=X[:k], tol=0).fit(X)
    assert_array_equal(ours.labels_, theirs.labels_)
    assert_array_equal(ours.predict(X + 1), theirs.predict(X + 1))
    assert_allclose(ours.cluster_centers_, theirs.cluster_centers_)
    assert_allclose([ours.inertia_, ours.score(X + 1)], [theirs.inertia_, theirs.score(X + 1)])


@given(st.integers(0, 999), st.integers(1, 9), st.booleans(), st.sampled_from([0, 1, 30]))
def test_each_half_step_is_optimal_and_the_error_never_rises(seed, k, repeats, start_spread):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(120, 2))
    X = rng.choice(X[:15], 120) if repeats else X
    steps = list(half_steps(X, start_spread * rng.normal(size=(k, 2))))
    assert np.diff([step.error(X) for step in steps]).max() < 1e-12
    for step in steps[::2]:
        assert step.optimised == "partition"
        distances = cdist(X, step.centers)
        assert_allclose(distances[range(120), step.labels], distances.min(axis=1), atol=1e-14)
    for step in steps[1::2]:
        for m in set(step.labels):
            assert_allclose(step.centers[m], X[step.labels == m].mean(axis=0))
    assert set(steps[-1].labels) == set(range(k))


@pytest.mark.parametrize("seed", range(10))
def test_it_stops_on_points_that_differ_only_by_rounding(seed):
    X = (0.1 * np.random.default_rng(seed).integers(9, size=(2, 200, 1))).sum(axis=0)
    steps = list(islice(half_steps(X, np.unique(X, axis=0)), 200))
    assert len(steps) < 200
    assert steps[-1].error(X) < 1e-28


def test_a_tie_goes_to_the_first_centre():
    assert next(half_steps([[0], [1], [2]], [[2], [0]])).labels.tolist() == [1, 0, 0]


def test_empty_clusters_take_the_worst_served_distinct_examples():
    _, step, *_ = half_steps([[0], [1], [1], [2], [3], [7], [7]], [[0], [99], [98]])
    assert step.centers.tolist() == [[3], [7], [0]]


@pytest.mark.parametrize("init", ["random", "k-means++"])
def test_restarts_keep_the_best_run_and_half_steps_replay_it(init):
    X, _ = make_blobs(200, centers=12, random_state=0)
    stream = np.random.RandomState(0)
    errors = [KMeans(7, init=init, random_state=stream).fit(X).error_ for _ in range(8)]
    model = KMeans(7, init=init, n_init=8, random_state=0).fit(X)
    assert model.error_ == min(errors) < max(errors)
    steps = list(half_steps(X, model.initial_centers_))
    assert len(steps) == 2 * model.n_iter_ + 1
    assert_array_equal(steps[-1].centers, model.cluster_centers_)


def test_kmeans_plus_plus_draws_in_proportion_to_squared_distance():
    line = np.array([0.0, 2, 3, 7])
    X = line[:, None]
    rng, runs = np.random.RandomState(0), 3000
    seen = Counter(tuple(kmeans_plus_plus(X, 3, rng)[:, 0]) for _ in range(runs))
    chances = {}
    for a, b, c in permutations(line, 3):
        second, third = (line - a) ** 2, np.minimum((line - a) ** 2, (line - b) ** 2)
        chances[a, b, c] = (second[line == b] / second.sum() * third[line == c] / third.sum())[
            0
        ] / 4
    expected = runs * np.array(list(chances.values()))
    assert chisquare([seen[order] for order in chances], expected).pvalue > 1e-4


def test_groups_1e8_apart_are_each_clustered_as_if_alone():
    X, _ = make_blobs(200, centers=3, cluster_std=3, random_state=0)
    alone = KMeans(3, init=X[:3]).fit(X)
    both = KMeans(6, init=np.vstack([X[:3], X[:3] + 1e8])).fit(np.vstack([X, X + 1e8]))
    assert_array_equal(both.labels_, np.concatenate([alone.labels_, alone.labels_ + 3]))
    assert both.error_ == pytest.approx(alone.error_)


@pytest.mark.parametrize("init", ["random", "k-means++", [[0], [1], [2]]])
def test_more_centres_than_distinct_points_is_an_error(init):
    with pytest.raises(ValueError, match="3 centres: X has only 2 distinct points"):
        KMeans(3, init=init).fit([[0.0], [-0.0], [1], [1]])


def test_stopping_early_warns_and_leaves_labels_that_fit_the_centres():
    X, _ = make_blobs(200, random_state=0)
    with pytest.warns(ConvergenceWarning, match="max_iter=1"):
        model = KMeans(8, max_iter=1, random_state=0).fit(X)
    assert model.n_iter_ == 1
    assert_array_equal(model.labels_, model.predict(X))


@pytest.mark.parametrize("bad", [{"init": "best"}, {"init": [[0]]}, {"n_init": 0}])
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        KMeans(2, **bad).fit([[0], [1], [2]])


def test_it_can_stand_inside_a_pipeline():
    X, y = make_blobs(200, centers=3, random_state=0)
    pipeline = make_pipeline(KMeans(6, init=X[:6]), LogisticRegression()).fit(X, y)
    assert_allclose(pipeline[0].transform(X), cluster.KMeans(6, init=X[:6], tol=0).fit_transform(X))
    assert pipeline.score(X, y) > 0.9
    assert len(pipeline[0].get_feature_names_out()) == 6


@pytest.mark.parametrize(("init", "runs"), [("random", 10), ("k-means++", 1)])
def test_auto_restarts_as_scikit_learn_does(init, runs):
    X, _ = make_blobs(200, centers=12, random_state=0)
    auto, given = (KMeans(7, init=init, n_init=n, random_state=0).fit(X) for n in ("auto", runs))
    assert_array_equal(auto.initial_centers_, given.initial_centers_)


def test_it_reports_refilling_an_empty_cluster_and_so_does_a_network():
    X = np.array([0, 6, 7, 8, 9, 17, 19])[:, None]  # as traced in chapter 16
    assert KMeans(3, init=[[0], [17], [19]]).fit(X).n_refilled_ == 1
    assert KMeans(3, init=[[0], [7], [19]]).fit(X).n_refilled_ == 0
    network = RBFRegressor(3, init=[[0], [17], [19]]).fit(X, X[:, 0])
    assert network.centers_.ravel().tolist() == [7.5, 0, 18]
    assert network.kmeans_.n_refilled_ == 1
