"""The d–d̃–d autoencoder: tied or untied, plain or denoising."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mltlib.arguments import Floats, Ints, as_positive, as_probability
from mltlib.models.backprop import (
    Activation,
    Layer,
    backpropagate,
    network,
    parameters_of,
    random_layer,
)
from mltlib.models.pickles import pickled_here
from mltlib.models.scaling import absorb, check_offsets, column_means, spread
from mltlib.models.training import Training, train

__getattr__ = pickled_here("Autoencoder")

# Inputs are scaled so that each hidden unit's share of them has about this standard deviation.
# Tied weights cannot shrink on the way in and grow on the way out, so larger inputs saturate tanh.
CODE_SPREAD = 0.25


def tied_gradient(
    parameters: Sequence[Floats], X: ArrayLike, Y: ArrayLike, activation: Activation = "tanh"
) -> tuple[float, list[Floats]]:
    """The squared error of tanh(xW + b)Wᵀ + c against y, and its gradient by [W, b, c].

    W is used twice, so its gradient has two terms.

    >>> X = np.array([[1.0]])
    >>> tied_gradient([np.array([[2.0]]), np.zeros(1), np.zeros(1)], X, X, "linear")
    (9.0, [array([[24.]]), array([12.]), array([6.])])
    """
    W, b, c = parameters
    layers = [Layer(W, b, activation), Layer(np.transpose(W), c, "linear")]
    error, (as_encoder, by_b, as_decoder, by_c) = backpropagate(layers, X, Y)
    # The decoder's weights are Wᵀ, so its term is transposed back.
    return error, [as_encoder + as_decoder.T, by_b, by_c]


def gaussian_noise(X: ArrayLike, deviation: float, rng: np.random.Generator) -> Floats:
    """A copy of X with independent N(0, deviation²) noise added to each entry.

    >>> gaussian_noise(np.zeros(10_000), 3, np.random.default_rng(0)).std().round().item()
    3.0
    """
    deviation = as_positive(deviation, "deviation", or_zero=True)
    noisy: Floats = np.asarray(X) + rng.normal(0, deviation, np.shape(X))
    return noisy


def masking_noise(X: ArrayLike, probability: float, rng: np.random.Generator) -> Floats:
    """A copy of X with each entry set to 0 independently, with the given probability.

    >>> masking_noise(np.ones(10_000), 0.3, np.random.default_rng(0)).mean().round(1).item()
    0.7
    """
    probability = as_probability(probability, "probability")
    return np.where(rng.random(np.shape(X)) < probability, 0, X)


NOISES = {"gaussian": gaussian_noise, "masking": masking_noise}


def train_autoencoder(
    X: Floats,
    n_hidden: int,
    training: Training,
    rng: np.random.Generator,
    *,
    tied: bool = True,
    corrupt: Callable[[Floats], Floats] | None = None,
    activation: Activation = "tanh",
    fit_intercept: bool = True,
) -> tuple[list[Layer], Floats, Floats, float]:
    """Learn to rebuild each row of X from itself, or from a `corrupt` copy of it.

    Gives the two layers and each epoch's error, all in the units of X, and then the mean and the
    scale by which training saw X as (X − mean) / scale.
    """
    d = X.shape[1]
    mean = column_means(X) if fit_intercept else np.zeros_like(X[0])
    clean = X - mean
    scale = spread(clean) * math.sqrt(d / min(n_hidden, d)) / CODE_SPREAD
    check_offsets(mean, scale)
    clean /= scale

    def objective(parameters: list[Floats], rows: Ints) -> tuple[float, list[Floats]]:
        inputs = targets = clean[rows]
        if corrupt:
            inputs = ((corrupt(X[rows]) - mean) / scale).astype(X.dtype)
        if tied:
            error, gradient = tied_gradient(parameters, inputs, targets, activation)
        else:
            error, gradient = backpropagate(network(parameters, activation), inputs, targets)
        if not fit_intercept:
            gradient[1][:] = gradient[-1][:] = 0  # The biases stay at their start, 0.
        return error, gradient

    start = parameters_of([random_layer(d, n_hidden, rng), random_layer(n_hidden, d, rng)])
    if tied:
        del start[2]
    # The batches' jitter, which dies away in any round, is a few hundredths of the variance.
    gain = 0.05 * float(np.vdot(clean, clean)) / len(X) or math.inf
    learnt, curve = train(objective, start, X, training, rng, relative_rate=0.16, least_gain=gain)
    if tied:
        learnt.insert(2, learnt[0].T)

    W1, b1, W2, b2 = (array.astype(float) for array in learnt)
    # A linear code can carry the input's units, which leaves W as it was trained.
    unit = scale if activation == "linear" else 1.0
    encoder = absorb(Layer(W1, b1 * unit, activation), mean, scale / unit)
    decoder = Layer(W2 * (scale / unit), b2 * scale + mean, "linear")
    return [encoder, decoder], curve * scale * scale, mean, scale
