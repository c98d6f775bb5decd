"""Values of γ and λ that suit the data, for a reader who gives none."""

from collections.abc import Callable

import numpy as np

from mltlib.arguments import Floats, Ints
from mltlib.models.primitives import distinct_rows, squared_distances

#: The values of λ that leave-one-out chooses among.
ALPHAS = np.logspace(-5, 3, 17)
#: The most examples that it looks at. Its time grows with their cube.
MAX_VALIDATED = 2000


def scaled_gamma(X: Floats, squared_width: Callable[[Floats], float]) -> float:
    """One over the `squared_width` of the distinct rows of X."""
    distinct = X[distinct_rows(X)]
    return 1 / max(squared_width(distinct), 1e-300) if len(distinct) > 1 else 1.0


def lower_quartile(X: Floats) -> float:
    """The squared distance within which a quarter of the pairs of points lie, from a sample."""
    sample = _spaced_sample(X)
    pairs = np.sort(squared_distances(sample, sample), axis=None)[len(sample) :]
    return float(pairs[len(pairs) // 4])


def neighbour_gap(X: Floats) -> float:
    """How much farther, in squared distance, a point's third neighbour is than its first."""
    distances = np.sort(squared_distances(_spaced_sample(X), X))[:, :4]  # the point itself is one
    first, third = distances[:, 1], distances[:, -1]
    return float(np.median(np.maximum(third - first, first / 16)))  # on a grid they are equal


def rows_to_validate(X: Floats) -> Ints:
    """The examples on which to choose λ.

    A left-out example's twin gives its answer away, so repeats are dropped, unless they are so
    common that new inputs will be repeats too.
    """
    rows = distinct_rows(X)
    if len(rows) <= len(X) / 5:
        rows = np.arange(len(X))
    return np.random.default_rng(0).permutation(rows)[:MAX_VALIDATED]


def _spaced_sample(X: Floats) -> Floats:
    return X[:: -(-len(X) // 128)]
