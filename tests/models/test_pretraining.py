import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mltlib.datasets import digits
from mltlib.models import Autoencoder, PretrainedClassifier
from mltlib.models.backprop import forward
from mltlib.models.pretraining import pretrain_layers

X, TEST, y, TRUTH = digits()


def test_each_layer_is_learnt_from_the_codes_of_the_one_before():
    inputs = []

    def fit_autoencoder(X, size):
        inputs.append(X)
        return Autoencoder(size, epochs=1, random_state=0).fit(X)

    layers = pretrain_layers(X, [20, 10, 5], fit_autoencoder)
    for seen, expected in zip(inputs, forward(layers, X)[:-1], strict=True):
        assert_allclose(seen, expected)


@pytest.mark.parametrize(
    "settings",
    [
        {"pretrain": False},
        {"noise": 3},
        {"noise": 0.2, "noise_kind": "masking"},
        {"hidden_layer_sizes": ()},
        {"hidden_layer_sizes": 20},
        {"hidden_layer_sizes": (40, 30, 20, 20)},
    ],
    ids=str,
)
def test_any_depth_and_any_start_learns_the_digits(settings):
    model = PretrainedClassifier(pretrain_epochs=10, random_state=0, **settings).fit(X, y)
    assert model.score(TEST, TRUTH) > 0.94
    assert len(model.layers_) == np.size(model.hidden_layer_sizes) + 1


def information_lost(model):
    """The share of the test digits' variance that is not linear in the last hidden layer."""
    codes = np.column_stack([np.ones(len(TEST)), forward(model.layers_, TEST)[-2]])
    return np.linalg.lstsq(codes, TEST)[1].sum() / TEST.var(axis=0).sum() / len(TEST)


def test_before_fine_tuning_pretrained_layers_keep_more_and_unlabelled_data_help():
    def start(pretrain, **unlabelled):
        model = PretrainedClassifier((24, 12), pretrain, epochs=0, random_state=0)
        return information_lost(model.fit(X[:15], y[:15], **unlabelled))

    assert start(True, X_unlabelled=X[15:]) < 0.8 * min(start(True), start(False))
    assert start(True, X_unlabelled=X[:0]) == start(True)


def test_noise_reaches_the_autoencoders_in_the_inputs_units():
    def codes(noise, unit):
        model = PretrainedClassifier(
            noise=noise * unit, pretrain_epochs=2, epochs=0, random_state=0
        )
        return forward(model.fit(unit * X, y).layers_, unit * TEST)[-2]

    assert_allclose(codes(4, unit=100), codes(4, unit=1), atol=1e-6)
    assert not np.allclose(codes(4, unit=1), codes(1e-9, unit=1), atol=0.01)


def test_without_hidden_layers_it_is_logistic_regression():
    X, y = load_wine(return_X_y=True)
    X = X[:, :2]
    ours = PretrainedClassifier((), alpha=0, batch_size=None, learning_rate=0.1, random_state=0)
    theirs = LogisticRegression(C=np.inf, tol=1e-10, max_iter=1000).fit(X, y).predict_proba(X)
    assert_allclose(ours.fit(X, y).predict_proba(X), theirs, atol=1e-3)
    assert ours.loss_curve_[-1] == pytest.approx(log_loss(y, theirs))


def test_columns_may_come_in_different_units():
    X, y = load_wine(return_X_y=True)
    assert PretrainedClassifier(random_state=0).fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.92


def test_unlabelled_data_of_another_shape_are_named():
    with pytest.raises(ValueError, match=r"X_unlabelled .* 3 features"):
        PretrainedClassifier().fit(X, y, X_unlabelled=X[:, :3])
