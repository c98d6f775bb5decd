"""The simplex method in integers, for the one question that `separate` must settle exactly."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count
from math import gcd

from mltlib.progress import with_progress

from .geometry import Vector, dot, primitive


def direction_or_balance(
    vectors: Sequence[Vector], first: Sequence[int] = ()
) -> Vector | dict[int, Fraction]:
    """Either a w with w·v > 0 for every vector, or amounts λ > 0, by index, with Σ λ·v = 0.

    Exactly one of the two exists (Gordan's theorem). This is the first phase of the revised
    simplex method on Σ λ·(1, v) = (1, 0), λ ≥ 0. If it ends short, its prices are the direction.
    The indices in `first` are tried first, which saves time if they are right and harms nothing.
    """
    # The first phase may weigh its equations as it likes. Evening out their sizes saves pivots.
    sizes = [max(map(abs, values)).bit_length() for values in zip(*vectors, strict=True)]
    units = [1 << (max(sizes) - size) for size in sizes]
    columns = [(1, *primitive(vector)) for vector in vectors]
    shrink = [gcd(*vector) for vector in vectors]
    m = len(columns[0])
    # The rows of the basis's inverse, times its determinant. Their first entries are the λs.
    inverse = [[int(i == j) for j in range(m)] for i in range(m)]
    prices = [1, *units]
    determinant = 1
    basis: dict[int, int] = {}
    for _ in with_progress(count(), "exact pivots"):
        if not prices[0]:
            break
        gains = _gains(prices, columns, first) or _gains(prices, columns, range(len(columns)))
        if not gains:
            return tuple(-price for price in prices[1:])
        entering = max(gains, key=lambda n: gains[n] * shrink[n])
        steps = [dot(row, columns[entering]) for row in inverse]
        leaving = _leaving_row(inverse, steps)
        pivot, pivot_row = steps[leaving], inverse[leaving]
        *inverse, prices = (
            [(pivot * x - step * y) // determinant for x, y in zip(row, pivot_row, strict=True)]
            for row, step in zip([*inverse, prices], [*steps, gains[entering]], strict=True)
        )
        inverse[leaving], determinant, basis[leaving] = pivot_row, pivot, entering
    return {n: Fraction(inverse[i][0], shrink[n]) for i, n in basis.items() if inverse[i][0]}


def _gains(prices: list[int], columns: Sequence[Vector], among: Iterable[int]) -> dict[int, int]:
    """The columns that would help by entering the basis, and how much."""
    return {n: gain for n in among if (gain := dot(prices, columns[n])) > 0}


def _leaving_row(inverse: list[list[int]], steps: list[int]) -> int:
    """The ratio test, with ties broken lexicographically so that no basis comes back."""
    best, *others = (i for i, step in enumerate(steps) if step > 0)
    for i in others:
        pairs = zip(inverse[i], inverse[best], strict=True)
        if next(filter(None, (x * steps[best] - y * steps[i] for x, y in pairs))) < 0:
            best = i
    return best
