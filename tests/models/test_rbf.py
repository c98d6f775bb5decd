import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.interpolate import RBFInterpolator
from sklearn import kernel_ridge
from sklearn.base import clone
from sklearn.datasets import load_diabetes, make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from mltlib.models import KernelRidge, KMeans, RBFClassifier, RBFRegressor
from mltlib.models.ridge import SingularError


def wave(n, d=3, seed=0):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(2, n, d))
    return X, 2 + np.sin(X.sum(axis=1)) + 0.1 * rng.normal(size=n), queries


def test_the_two_ridges_of_chapter_15():
    X, y = [[0], [1], [2]], [1, -1, 1]
    network = RBFRegressor(gamma=1, alpha=0.5, fit_intercept=False).fit(X, y)
    assert network.coef_.round(3).tolist() == [0.642, -0.688, 0.642]
    assert KernelRidge(1, 0.5, fit_intercept=False).fit(X, y).coef_.round(3).tolist() == [
        0.931,
        -1.123,
        0.931,
    ]


@pytest.mark.parametrize("kind", [RBFRegressor, RBFClassifier])
def test_the_two_centres_of_chapter_17(kind):
    model = kind(centers=[[0.5], [2.5]], gamma=0.1, alpha=0, fit_intercept=False)
    assert model.fit([[0], [1], [2], [3]], [1, 1, -1, -1]).coef_.round(3).tolist() == [
        2.743,
        -2.743,
    ]


@pytest.mark.parametrize("alpha", [0, 0.3])
def test_kernel_ridge_agrees_with_scikit_learn_and_scipy(alpha):
    X, y, queries = wave(400, d=5)
    ours = KernelRidge(0.64, alpha, fit_intercept=False).fit(X, y).predict(queries)
    theirs = kernel_ridge.KernelRidge(alpha, kernel="rbf", gamma=0.64).fit(X, y)
    scipys = RBFInterpolator(X, y, kernel="gaussian", epsilon=0.8, smoothing=alpha, degree=-1)
    assert_allclose(ours, theirs.predict(queries), atol=1e-9)
    assert_allclose(ours, scipys(queries), atol=1e-9)


@pytest.mark.parametrize("n_centers", [None, 40])
@pytest.mark.parametrize("fit_intercept", [False, True])
def test_a_centre_on_every_example_interpolates_about_the_mean(n_centers, fit_intercept):
    X, y, queries = wave(40)
    model = RBFRegressor(n_centers, gamma=1, alpha=0, fit_intercept=fit_intercept).fit(X, y)
    bias = fit_intercept * y.mean()
    scipys = RBFInterpolator(X, y - bias, kernel="gaussian", epsilon=1, degree=-1)
    assert_allclose(model.predict(X), y)
    assert_allclose(model.predict(queries), scipys(queries) + bias, atol=1e-9)


@pytest.mark.parametrize("n_centers", [None, 10])
@pytest.mark.parametrize("n_classes", [2, 4])
def test_the_classifier_is_centres_then_features_then_ridge(n_centers, n_classes):
    X, y = make_blobs(120, centers=n_classes, cluster_std=2, random_state=0)
    ours = RBFClassifier(n_centers, gamma=0.2, alpha=0.5, random_state=1).fit(X, y)
    centers = KMeans(n_centers, random_state=1).fit(X).cluster_centers_ if n_centers else X
    Z = rbf_kernel(X, centers, 0.2)
    theirs = RidgeClassifier(0.5).fit(Z, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(Z), atol=1e-9)
    assert_array_equal(ours.predict(X), theirs.predict(Z))


def test_the_sign_of_zero_is_minus_one():
    model = RBFClassifier(gamma=1, fit_intercept=False).fit([[0], [1]], [1, -1])
    assert model.decision_function([[-100]]) == [0]
    assert model.predict([[-100]]) == [-1]


@pytest.mark.parametrize("n_outputs", [1, 2])
@pytest.mark.parametrize(
    "model",
    [
        KernelRidge(0.5),
        KernelRidge(0.5, fit_intercept=False),
        RBFRegressor(gamma=0.5),
        RBFRegressor(gamma=0.5, fit_intercept=False),
        RBFRegressor(centers=np.eye(3), gamma=0.5),
    ],
)
def test_leave_one_out_agrees_with_refitting(model, n_outputs):
    X, y, _ = wave(20)
    y = y if n_outputs == 1 else np.column_stack([y, X[:, 0]])
    alphas = [0, 1e-12, 1e-4, 0.1, 100]
    refits = [clone(model).set_params(alpha=alpha) for alpha in alphas]
    errors = [np.mean((cross_val_predict(m, X, y, cv=LeaveOneOut()) - y) ** 2) for m in refits]
    assert_allclose(model.leave_one_out_error(X, y, alphas), errors, rtol=1e-6)
    assert not hasattr(model, "centers_")


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_classifiers_leave_one_out_error_is_its_fraction_wrong(n_classes):
    X, y = make_blobs(30, centers=n_classes, cluster_std=2, random_state=0)
    refits = [RBFClassifier(gamma=0.3, alpha=alpha) for alpha in (1e-6, 1)]
    errors = [np.mean(cross_val_predict(m, X, y, cv=LeaveOneOut()) != y) for m in refits]
    assert_allclose(refits[0].leave_one_out_error(X, y, [1e-6, 1]), errors)


@pytest.mark.parametrize("kind", [KernelRidge, RBFRegressor])
@pytest.mark.parametrize("x", [np.linspace(0, 1, 10), np.array([0, 1, 1, 2])])
def test_a_singular_z_is_explained(kind, x):
    with pytest.raises(SingularError, match=r"alpha=0 .* points repeat.* so wide.* Raise alpha"):
        kind(gamma=1, alpha=0).fit(x[:, None], np.cos(20 * x))
    assert np.isfinite(kind(gamma=1, alpha=1e-6).fit(x[:, None], np.cos(20 * x)).coef_).all()


def test_a_failed_refit_leaves_no_model_behind():
    model = RBFRegressor(gamma=1, alpha=0).fit([[0], [1]], [0, 1])
    with pytest.raises(SingularError):
        model.fit([[1], [1]], [0, 1])
    with pytest.raises(NotFittedError):
        model.predict([[0]])


@pytest.mark.parametrize("n", [10, 40, 200])
def test_an_interpolant_passes_through_the_data_or_is_refused(n):
    X, y = np.linspace(0, 1, n)[:, None], np.random.default_rng(0).normal(size=n)
    misses = []
    for gamma in n**2 * np.logspace(-3, 0, 60):
        try:
            misses.append(abs(RBFRegressor(gamma=gamma, alpha=0).fit(X, y).predict(X) - y).max())
        except SingularError:
            assert np.linalg.cond(rbf_kernel(X, gamma=gamma)) > 1e11
    assert 0 < len(misses) < 60
    assert max(misses) < 1e-3


@pytest.mark.parametrize("model", [KernelRidge(), RBFRegressor(), RBFRegressor(20, random_state=0)])
def test_defaults_follow_a_wiggly_curve_and_resist_noise(model):
    x = np.random.default_rng(0).random((300, 1))
    y = np.sin(6 * np.pi * x[:, 0])
    assert model.fit(x[:100], y[:100]).score(x[100:], y[100:]) > 0.9
    X, y = load_diabetes(return_X_y=True)
    assert model.fit(X[:300], y[:300]).score(X[300:], y[300:]) > 0.4


@pytest.mark.parametrize("model", [KernelRidge(), RBFRegressor(), RBFClassifier()])
def test_too_large_a_full_network_points_to_n_centers(model):
    with pytest.raises(ValueError, match="n_centers=200"):
        model.fit(np.arange(12_001)[:, None], np.arange(12_001) % 2)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"n_centers": 3}, "only 2 distinct points"),
        ({"n_centers": 0}, "n_centers must be at least 1"),
        ({"n_centers": 1, "centers": [[0]]}, "not both"),
        ({"centers": [[0, 0]]}, "centers has 2 features"),
        ({"gamma": "auto"}, "gamma must be"),
        ({"alpha": np.nan}, "alpha must be"),
        ({"alpha": [1, 2]}, "alpha must be"),
    ],
)
def test_bad_parameters_are_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        RBFRegressor(**parameters).fit([[0], [1], [1]], [0, 1, 1])


def test_a_repeated_point_is_refused_in_many_dimensions_too():
    rng = np.random.default_rng(24)
    X = rng.integers(0, 2, (513, 784)) * rng.random()
    X[-1] = X[1]
    with pytest.raises(SingularError):
        RBFRegressor(gamma=2, alpha=0).fit(X, rng.normal(size=513))


@pytest.mark.parametrize("alpha", [0, 0.3])
def test_kernel_ridges_bias_is_scipys_constant_term(alpha):
    X, y, queries = wave(200, d=5)
    y = np.column_stack([y, 1000 + X[:, 0]])
    scipys = RBFInterpolator(X, y, kernel="gaussian", epsilon=0.8, smoothing=alpha, degree=0)
    assert_allclose(KernelRidge(0.64, alpha).fit(X, y).predict(queries), scipys(queries), atol=1e-9)
