import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge

from mltlib.models.distances import gaussian_features
from mltlib.models.ridge import (
    SingularError,
    kernel_ridge,
    leave_one_out_kernel_ridge,
    leave_one_out_ridge,
    ridge,
)


@pytest.mark.parametrize("fit_intercept", [False, True])
@pytest.mark.parametrize(("m", "alpha"), [(5, 0), (5, 1e-14), (5, 2), (40, 1e-12), (40, 2)])
def test_ridge_agrees_with_scikit_learn(m, alpha, fit_intercept):
    rng = np.random.default_rng(0)
    Z, y = 1 + rng.normal(size=(20, m)), 50 + rng.normal(size=(20, 2))
    theirs = Ridge(alpha, fit_intercept=fit_intercept, solver="svd").fit(Z, y)
    beta, bias = ridge(Z, y, alpha, fit_intercept)
    assert_allclose(beta, theirs.coef_.T)
    assert_allclose(bias, theirs.intercept_)


def test_ridge_is_right_where_lambda_drowns_in_the_normal_equations():
    X = np.linspace(0, 1, 10)[:, None]
    Z, y = gaussian_features(X, X, 1), np.cos(20 * X[:, 0])
    with mpmath.workdps(60):
        A = mpmath.matrix(Z)
        exact = mpmath.lu_solve(A.T * A + 1e-16 * mpmath.eye(10), A.T * mpmath.matrix(y))
    assert_allclose(ridge(Z, y, 1e-16)[0], [float(weight) for weight in exact], rtol=1e-5)


@pytest.mark.parametrize("fit_intercept", [False, True])
@pytest.mark.parametrize("shape", ["tall", "wide", "square", "symmetric"])
def test_leave_one_out_agrees_with_refitting(shape, fit_intercept):
    rng = np.random.default_rng(0)
    Z, y = rng.normal(size=(12, {"tall": 4, "wide": 20}.get(shape, 12))), rng.normal(size=(12, 2))
    Z = Z + Z.T if shape == "symmetric" else Z + 1
    alphas = [0 if shape == "tall" else 1e-13, 1e-3, 1, 1e4]
    residuals = leave_one_out_ridge(Z, y, alphas, fit_intercept)
    for n, a in np.ndindex(12, 4):
        refit = Ridge(alphas[a], fit_intercept=fit_intercept, solver="svd")
        refit.fit(np.delete(Z, n, axis=0), np.delete(y, n, axis=0))
        assert_allclose(residuals[n, a], y[n] - refit.predict(Z[[n]])[0], rtol=1e-6)


@pytest.mark.parametrize(
    "solve",
    [
        lambda: ridge([[1, 1], [2, 2], [3, 3]], [1, 2, 4], 0),
        lambda: ridge([[1, 2]], [1], 0),
        lambda: ridge([[1], [1]], [1, 2], 0, fit_intercept=True),
        lambda: kernel_ridge(np.ones((2, 2)), [1, 2], 1e-15),
        lambda: leave_one_out_kernel_ridge(np.ones((2, 2)), [1, 2], [1, 0]),
        lambda: leave_one_out_ridge([[1], [0], [0]], [1, 2, 3], [1, 0]),
        lambda: leave_one_out_ridge(np.eye(2), [1, 2], [0]),
    ],
)
def test_undetermined_weights_are_refused(solve):
    with pytest.raises(SingularError, match="Raise alpha"):
        solve()


@pytest.mark.parametrize("solver", [ridge, kernel_ridge])
def test_solvers_check_their_input_and_leave_it_alone(solver):
    Z = np.eye(2)
    solver(Z, [1, 2], 1)
    assert_array_equal(Z, np.eye(2))
    for y, alpha, message in [
        ([1], 1, "y has shape"),
        ([1, np.nan], 1, "finite"),
        ([1, 2], -1, "alpha"),
    ]:
        with pytest.raises(ValueError, match=message):
            solver(Z, y, alpha)


@pytest.mark.parametrize("n", [1, 2, 5, 16, 17, 300])
@pytest.mark.parametrize("alpha", [0, 0.5])
def test_kernel_ridge_agrees_with_numpy_and_reads_only_the_upper_triangle(n, alpha):
    rng = np.random.default_rng(n)
    A, y = rng.normal(size=(n, 2 * n)), rng.normal(size=(n, 2))
    expected = np.linalg.solve(A @ A.T + alpha * np.eye(n), y)
    assert_allclose(kernel_ridge(np.triu(A @ A.T), y, alpha), expected, atol=1e-12)
