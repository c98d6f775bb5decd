"""The algorithms take lists and frames as they take arrays, and name what they cannot take."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_equal

from mltlib.models import autoencoder, backprop, distances, kmeans, neighbours, pca, rbf, ridge
from mltlib.models.backprop import Layer

X, W = [[0, 1], [2, 0], [3, 3]], [[1], [-2]]


def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("form", [list, pd.DataFrame])
@pytest.mark.parametrize(
    "call",
    [
        lambda f: pca.principal_directions(f(X), 1),
        lambda f: autoencoder.gaussian_noise(f(X), 1, rng()),
        lambda f: autoencoder.masking_noise(f(X), 0.5, rng()),
        lambda f: autoencoder.tied_gradient([f(W), [0.5], [0, 1]], f(X), f(X)),
        lambda f: backprop.forward([Layer(f(W), [0.5])], f(X)),
        lambda f: backprop.backpropagate(
            [Layer(f(X), [0, 1]), Layer(f(W), [0])], f([[1, 0, 1]]), f([[1]])
        ),
        lambda f: backprop.cross_entropy(f([[1, 2]]), f([[0, 1]])),
        lambda f: distances.gaussian_sum(f(X), f(X), 1, [1, 2, 3]),
        lambda f: neighbours.vote(f(X), [1, -1, 1], f(X), 1),
        lambda f: neighbours.nearest_neighbours(f(X), f(X), 2),
        lambda f: kmeans.best_prototypes(f(X), [0, 1, 1], 2),
        lambda f: kmeans.kmeans_plus_plus(f(X), 2, 0),
        lambda f: list(kmeans.half_steps(f(X), f(X[:2]))),
        lambda f: rbf.fit_network(f(X), [1, 2, 4], f(X[:2]), 1, 0.1),
        lambda f: ridge.kernel_ridge_with_bias(f([[2, 1], [1, 2]]), [1, 4], 0.1),
    ],
)
def test_any_form_gives_the_same_result(call, form):
    def leaves(result):
        if isinstance(result, tuple | list):
            return [leaf for part in result for leaf in leaves(part)]
        assert not isinstance(result, pd.DataFrame | pd.Series)
        return [result]

    assert_equal(leaves(call(form)), leaves(call(lambda rows: np.array(rows, dtype=float))))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: backprop.backpropagate([Layer(W, [0])], X, [1, 2, 3]), r"shape, \(3, 1\)"),
        (lambda: autoencoder.masking_noise(X, 25, rng()), "probability"),
        (lambda: autoencoder.gaussian_noise(X, -1, rng()), "deviation"),
        (lambda: neighbours.vote(X, [1, -1], X, 1), "y has shape"),
        (lambda: distances.gaussian_sum(X, X, 1, [1]), "beta has shape"),
        (lambda: kmeans.best_prototypes(X, [0, 1, 2], 2), "labels must"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
