import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import decomposition

from mltlib.datasets import digits
from mltlib.models import PCA
from mltlib.models.pca import principal_directions


def cloud(n, d):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d))


@pytest.mark.parametrize("shift", [0, 1e8])
@pytest.mark.parametrize(("n", "d", "k"), [(200, 10, 3), (200, 10, 10), (12, 50, 5), (12, 50, 11)])
def test_agrees_with_scikit_learn_signs_included(n, d, k, shift):
    X = cloud(n, d)
    ours, theirs = PCA(k).fit(X + shift), decomposition.PCA(k, svd_solver="full").fit(X)
    codes = theirs.transform(X)
    assert_allclose(ours.components_, theirs.components_, atol=1e-6)
    assert_allclose(ours.explained_variance_, theirs.explained_variance_, rtol=1e-6)
    assert_allclose(ours.explained_variance_ratio_, theirs.explained_variance_ratio_, rtol=1e-6)
    assert_allclose(ours.transform(X + shift), codes, atol=1e-5)
    assert_allclose(
        ours.inverse_transform(codes) - shift, theirs.inverse_transform(codes), atol=1e-5
    )


def test_uncentred_it_is_the_truncated_svd():
    X = cloud(50, 6) + 5
    ours, theirs = PCA(3, center=False).fit(X), decomposition.TruncatedSVD(3, n_iter=20).fit(X)
    assert_allclose(ours.components_, theirs.components_, atol=1e-9)
    assert_allclose(ours.explained_variance_, theirs.singular_values_**2 / 50)


@pytest.mark.parametrize("center", [False, True])
def test_the_error_is_the_sum_of_the_dropped_eigenvalues_over_n(center):
    X = digits().X_train
    dropped = PCA(center=center).fit(X).eigenvalues_[16:]
    assert -PCA(16, center).fit(X).score(X) == pytest.approx(dropped.sum() / len(X))


def test_directions_too_faint_for_the_covariance_matrix_are_found():
    rng = np.random.default_rng(0)
    U, V = np.linalg.qr(rng.normal(size=(40, 3))).Q, np.linalg.qr(rng.normal(size=(3, 3))).Q
    model = PCA(center=False).fit(U * [1, 1e-9, 1e-10] @ V)
    assert_allclose(model.eigenvalues_, [1, 1e-18, 1e-20], rtol=1e-4)
    assert_allclose(abs(model.components_), abs(V), atol=1e-5)


@pytest.mark.parametrize("X", [cloud(5, 20), np.tile(cloud(30, 2), 2), np.full((7, 3), 0.1)])
def test_more_components_than_the_rank_are_still_orthonormal(X):
    model = PCA().fit(X)
    assert_allclose(model.components_ @ model.components_.T, np.eye(min(X.shape)), atol=1e-12)
    assert_allclose(model.reconstruct(X), X)
    assert model.explained_variance_ratio_.sum() == pytest.approx(1 if np.ptp(X) else 0)


def test_a_huge_constant_column_is_no_direction():
    X = cloud(1000, 3)
    model = PCA(2).fit(np.column_stack([X, np.full(1000, 1.7123e18)]))
    assert_allclose(model.components_[:, :3], PCA(2).fit(X).components_)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda X: PCA(0).fit(X), "n_components must be at least 1"),
        (lambda X: PCA(1.5).fit(X), "n_components must be .* int"),
        (lambda X: PCA(4).fit(X), "at most 3 directions"),
        (lambda X: PCA(center="no").fit(X), "center must be"),
        (lambda X: PCA().fit(1e200 * X), "too large to square"),
        (lambda X: PCA(2).fit(X).inverse_transform(X), "3 columns, but .* codes have 2"),
        (lambda X: PCA(2).fit(X).reconstruction_error(X, clean=X[:1]), "clean has shape"),
    ],
)
def test_bad_input_is_named(use, message):
    with pytest.raises((TypeError, ValueError), match=message):
        use(cloud(9, 3))


@pytest.mark.parametrize(
    ("entry", "k", "message"), [(1, 0, "k must"), (1, 3, "k must"), (np.nan, 1, "NaN")]
)
def test_principal_directions_refuses_bad_input(entry, k, message):
    with pytest.raises(ValueError, match=message):
        principal_directions(np.array([[entry, 0.0], [2.0, 1.0]]), k)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.95, 0.999])
def test_a_share_of_the_variance_keeps_as_many_components_as_in_scikit_learn(share):
    X = digits().X_train
    ours, theirs = PCA(share).fit(X), decomposition.PCA(share).fit(X)
    assert ours.n_components_ == theirs.n_components_ == ours.transform(X).shape[1]
