import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from mltlib.models.distances import gaussian_features, gaussian_sum
from mltlib.models.primitives import squared_distances


@given(
    seed=st.integers(0, 999),
    d=st.integers(1, 40),
    shift=st.sampled_from([0, 1e8]),
    split=st.sampled_from([0, 1e3, 1e8]),
    scale=st.sampled_from([1e-100, 1, 1e100]),
)
def test_every_distance_is_accurate_wherever_the_points_lie(seed, d, shift, split, scale):
    rng = np.random.default_rng(seed)
    points = scale * (rng.normal(size=(150, d)) + shift + split * rng.integers(2, size=(150, 1)))
    expected = cdist(points[50:], points[:100], "sqeuclidean")
    assert_allclose(squared_distances(points[50:], points[:100]), expected, rtol=1e-10)


def test_whole_numbers_give_exact_distances():
    points = np.random.default_rng(0).integers(17, size=(100, 64))
    assert_array_equal(squared_distances(points, points), cdist(points, points, "sqeuclidean"))


def test_equal_distances_between_whole_numbers_give_equal_features():
    circle = [(3, 4), (5, 0), (-4, 3), (0, -5), (-3, -4)]
    Z = gaussian_features(circle, [(0, 0), (2, 7), (1, 3)], gamma=0.13)
    assert len(set(Z[:, 0])) == 1  # or counting dichotomies of the features would overcount


def test_features_and_sums_match_the_definition_across_blocks():
    rng = np.random.default_rng(0)
    X, beta = rng.normal(size=(700, 3)), rng.normal(size=(700, 2))
    Z = np.exp(-0.7 * cdist(X, X, "sqeuclidean"))
    assert_allclose(gaussian_features(X, X[:300], 0.7), Z[:, :300], atol=1e-13)
    assert_allclose(gaussian_sum(X, X, 0.7, beta), Z @ beta, atol=1e-11)


@given(
    seed=st.integers(0, 999),
    d=st.integers(1, 40),
    split=st.sampled_from([0, 1, 3, 10, 1e3, 1e8]),
    gamma=st.sampled_from([1e-3, 0.1, 1, 1e3]),
)
def test_sums_of_gaussians_are_accurate_both_wide_and_narrow(seed, d, split, gamma):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(60, d)) + split * rng.integers(2, size=(60, 1))
    expected = np.exp(-gamma * cdist(points[20:], points[:40], "sqeuclidean"))
    sums = gaussian_sum(points[20:], points[:40], gamma, beta=np.eye(40))
    assert_allclose(sums, expected, atol=1e-10, rtol=0)


@pytest.mark.parametrize(
    ("X", "centers", "gamma", "message"),
    [
        ([0, 1], [[0]], 1, "one row for each point"),
        ([[0, 1]], [[0]], 1, "2 and 1 features"),
        ([[np.nan]], [[0]], 1, "finite"),
        ([[1e200]], [[0]], 1, "within 1e150"),
        ([[0]], [[0], [1e-200]], 1, "under 1e-150"),
        ([[0]], [[0]], -1, "gamma must be"),
        ([[0]], [[0]], np.nan, "gamma must be"),
    ],
)
def test_bad_input_is_named(X, centers, gamma, message):
    with pytest.raises(ValueError, match=message):
        gaussian_features(X, centers, gamma)
