"""Exact geometry, on fractions and integers."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import mul
from typing import Any, TypeVar

from mltlib.arguments import as_count
from mltlib.progress import with_progress

from .inputs import Points, as_points

Vector = tuple[int, ...]
Exact = TypeVar("Exact", int, Fraction)
PRIME = 2**31 - 1


def dot(u: Sequence[int], v: Sequence[int]) -> int:
    """The inner product."""
    return sum(map(mul, u, v))


def turn(a: Sequence[Exact], b: Sequence[Exact], c: Sequence[Exact]) -> Exact:
    """Positive if c lies left of the line from a to b, negative if right, zero if on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def to_integers(points: Points) -> tuple[list[Vector], int]:
    """The points times the least scale that makes every coordinate whole, and that scale."""
    scale = math.lcm(*{x.denominator for point in points for x in point})
    return [tuple([x.numerator * (scale // x.denominator) for x in p]) for p in points], scale


def primitive(vector: Sequence[int]) -> Vector:
    """The shortest whole vector in the same direction."""
    divisor = math.gcd(*vector)
    return tuple([x // divisor for x in vector] if divisor > 1 else vector)


def spanning_axes(
    vectors: Iterable[Vector], enough: int, shorten: Callable[[list[int]], Vector] = primitive
) -> list[int]:
    """Coordinates that determine the rest across the vectors' span; the search ends at `enough`.

    Short of that, there are as many as the vectors' rank. This is Gaussian elimination.
    """
    pivots: dict[int, Vector] = {}
    for given in with_progress(vectors, "elimination"):
        vector = shorten(list(given))
        for axis, row in pivots.items():
            if vector[axis]:
                pairs = zip(vector, row, strict=True)
                vector = shorten([row[axis] * x - vector[axis] * y for x, y in pairs])
        if any(vector):
            pivots[next(axis for axis, x in enumerate(vector) if x)] = vector
        if len(pivots) == min(enough, len(vector)):
            break
    return list(pivots)


def are_independent(vectors: Sequence[Vector]) -> bool:
    """Whether no vector is a linear combination of the others."""

    def remainders(vector: list[int]) -> Vector:
        return tuple([x % PRIME for x in vector])

    # Independence modulo a prime proves independence, and keeps the numbers short.
    n = len(vectors)
    return any(len(spanning_axes(vectors, n, way)) == n for way in (remainders, primitive))


def convex_hull(points: Iterable[Any]) -> Points:
    """The corners of the hull of points (N, 2), anticlockwise from the lowest of the leftmost.

    A point inside an edge is no corner. Collinear points give their two ends.

    >>> [(int(x), int(y)) for x, y in convex_hull([(0, 4), (1, 1), (0, 0), (2, 0), (4, 0)])]
    [(0, 0), (4, 0), (0, 4)]
    """
    ordered = sorted(set(as_points(points)))
    if ordered and len(ordered[0]) != 2:
        raise ValueError(f"points must have 2 coordinates each, but have {len(ordered[0])}")

    def side(path: Iterable[tuple[Fraction, ...]]) -> Points:
        corners: list[tuple[Fraction, ...]] = []
        for point in path:
            while len(corners) > 1 and turn(corners[-2], corners[-1], point) <= 0:
                corners.pop()
            corners.append(point)
        return tuple(corners[:-1])

    return side(ordered) + side(reversed(ordered)) or tuple(ordered)


def circle_points(n: int) -> Points:
    """n rational points exactly on the unit circle, anticlockwise from (1, 0).

    Each is within a fiftieth of a step of even spacing.

    >>> [(str(x), str(y)) for x, y in circle_points(4)]
    [('1', '0'), ('0', '1'), ('-1', '0'), ('0', '-1')]
    """
    points = []
    for k in range(as_count(n, "n")):
        quarters, rest = divmod(4 * k, n)
        # Any rational tangent t of half the angle gives a rational cosine and sine.
        t = Fraction(math.tan(math.pi / 4 * rest / n)).limit_denominator(8 * n)
        x, y = (1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)
        points.append([(x, y), (-y, x), (-x, -y), (y, -x)][quarters])
    return tuple(points)
