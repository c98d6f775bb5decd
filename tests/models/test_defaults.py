"""With no settings at all, no model gives a silently bad result."""

import tracemalloc
from itertools import product

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import load_diabetes, load_wine, make_classification, make_moons
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.preprocessing import scale

from mltlib.models import (
    KernelRidge,
    PretrainedClassifier,
    RBFClassifier,
    RBFRegressor,
    hyperparameters,
    training,
)

regressors = pytest.mark.parametrize(
    "model", [KernelRidge(), RBFRegressor(), RBFRegressor(40, random_state=0)], ids=repr
)


def score(model, X, y):
    return cross_val_score(model, X, y, cv=KFold(5, shuffle=True, random_state=0)).mean()


def noisy_sine(n, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (n, 2))
    return X, np.sin(3 * X[:, 0]) + 0.5 * rng.normal(size=n)


@regressors
def test_targets_far_from_zero_are_fitted_as_well_as_any(model):
    X = np.random.default_rng(0).normal(size=(300, 2))
    assert score(model, X, X[:, 0] + 1000) == pytest.approx(score(model, X, X[:, 0]))
    assert score(model, X, X[:, 0] + 1000) > 0.9


@regressors
def test_noisy_targets_are_fitted_about_as_well_as_by_a_line(model):
    wine = load_wine().data
    for X, y in load_diabetes(return_X_y=True), (scale(wine[:, 1:]), wine[:, 0]):
        assert score(model, X, y) > score(LinearRegression(), X, y) - 0.03


def test_noisy_labels_are_fitted_better_on_average_than_with_a_fixed_small_penalty():
    sets = [make_classification(400, 10, flip_y=0.3, random_state=seed) for seed in range(8)]
    gains = [score(RBFClassifier(), *s) - score(RBFClassifier(alpha=0.01), *s) for s in sets]
    assert np.mean(gains) > 0.02


@regressors
def test_the_chosen_lambda_has_the_least_leave_one_out_error(model):
    X, y = noisy_sine(80)
    errors = model.leave_one_out_error(X, y, hyperparameters.ALPHAS)
    assert clone(model).fit(X, y).alpha_ == hyperparameters.ALPHAS[errors.argmin()]


@regressors
@pytest.mark.parametrize("copies", [2, 5, 9])
def test_repeated_examples_do_not_argue_for_interpolation(model, copies):
    (X, y), test = noisy_sine(100), noisy_sine(1000, seed=1)
    repeated = clone(model).fit(np.tile(X, (copies, 1)), np.tile(y, copies))
    assert repeated.score(*test) > clone(model).fit(X, y).score(*test) - 0.05


@pytest.mark.parametrize("kind", [KernelRidge, RBFRegressor])
@pytest.mark.parametrize("copies", [1, 4, 50])
def test_a_few_inputs_are_each_learnt(kind, copies):
    X, y = np.repeat([[0], [1], [2], [3]], copies, axis=0), np.repeat([1, 5, 2, 6], copies)
    assert kind().fit(X, y).score(X, y) > 0.99


def test_every_truth_table_of_two_inputs_is_learnt():
    X = list(product([0, 1], repeat=2))
    assert all(RBFClassifier().fit(X, y).score(X, y) == 1 for y in product([0, 1], repeat=4))


def test_the_order_of_repeated_examples_does_not_matter():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(600, 6))
    y = X[:, 0] + X[:, 1] + rng.normal(size=600) > 1
    by_label = np.argsort(y)
    assert RBFClassifier().fit(X, y).alpha_ == RBFClassifier().fit(X[by_label], y[by_label]).alpha_


@regressors
def test_the_units_of_one_target_do_not_set_lambda_for_another(model):
    X, y = noisy_sine(100)
    both = np.column_stack([y, X[:, 1]])
    assert clone(model).fit(X, both).alpha_ == clone(model).fit(X, both * [1e6, 1]).alpha_


def test_a_hugely_negative_entry_does_not_set_gamma():
    X, y = noisy_sine(200)
    spoilt = np.vstack([[-1e20, 0], X[1:]])
    assert RBFRegressor().fit(spoilt, y).score(X, y) > RBFRegressor().fit(X, y).score(X, y) - 0.02


@pytest.mark.parametrize(("kind", "tables"), [(KernelRidge, 1), (RBFRegressor, 2)])
def test_choosing_lambda_on_many_examples_takes_no_more_memory(kind, tables, monkeypatch):
    monkeypatch.setattr(hyperparameters, "MAX_VALIDATED", 250)  # a sixth, as at the size limit
    (X, y), test = noisy_sine(1500), noisy_sine(1000, seed=1)
    tracemalloc.start()
    model = kind().fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < (tables + 0.2) * 8 * 1500**2
    best = max(kind(alpha=alpha).fit(X, y).score(*test) for alpha in (0.01, 1, 100))
    assert model.score(*test) > best - 0.01


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(3))
def test_the_classifier_trains_until_it_has_learnt_a_checkerboard(seed):
    X = np.random.default_rng(seed).random((1500, 2))
    y = np.floor(4 * X).sum(axis=1) % 2
    assert PretrainedClassifier(random_state=seed).fit(X, y).score(X, y) > 0.95


def test_it_does_not_go_on_to_memorise_noise():
    X, y = make_moons(2300, noise=0.3, random_state=0)
    assert PretrainedClassifier(random_state=0).fit(X[:300], y[:300]).score(X[300:], y[300:]) > 0.89


def test_it_says_so_if_it_gives_up_having_learnt_nothing(monkeypatch):
    monkeypatch.setattr(training, "MOST_STEPS", 2000)
    with pytest.warns(UserWarning, match="had not yet"):
        PretrainedClassifier((), random_state=0).fit([[0], [0], [1], [1]], [0, 1, 0, 1])
