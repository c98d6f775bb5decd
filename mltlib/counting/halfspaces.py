"""Hypothesis sets that are linear in their weights: perceptrons, and discs once lifted."""

from collections.abc import Iterable
from typing import Any

from mltlib.arguments import as_count

from .arrangement import sign_patterns
from .dichotomies import Dichotomies
from .geometry import Vector, are_independent, spanning_axes, to_integers
from .hypothesis_set import HypothesisSet, binomial_sum
from .inputs import Point, Points, as_points
from .limits import MAX_DICHOTOMIES


def cover_count(n: int, d: int) -> int:
    """Cover's count, 2·Σ_{i ≤ d} C(n − 1, i), of the dichotomies that perceptrons make.

    It is exact for n points in general position in d dimensions, and no n points give more.

    >>> [cover_count(n, 2) for n in range(7)]
    [1, 2, 4, 8, 14, 22, 32]
    """
    n, d = as_count(n, "n"), as_count(d, "d")
    return 2 * binomial_sum(n - 1, d) if n else 1


def _most_patterns(vectors: list[Vector]) -> int:
    """Cover's count for the distinct vectors, in the dimension that they really span."""
    # This many independent vectors are past the limit already, so the exact rank is not needed.
    too_many = MAX_DICHOTOMIES.bit_length()
    rank = len(spanning_axes(vectors, enough=too_many))
    return cover_count(len(set(vectors)), (rank if rank < too_many else len(vectors[0])) - 1)


class Perceptrons(HypothesisSet):
    """h(x) = sign(w·x + b) in d dimensions. m_H(N) is Cover's count.

    With `through`, the boundary passes through that pivot. Only boundaries that miss every point
    count then, so no point may be the pivot.

    >>> len(Perceptrons().dichotomies([(0, 0), (1, 0), (1, 1), (0, 1)]))
    14
    >>> len(Perceptrons(through=(0, 0)).dichotomies([(1, 0), (0, 1), (-1, 0), (0, -1)]))
    4
    """

    def __init__(self, d: int = 2, through: Iterable[Any] | None = None) -> None:
        self.d = as_count(d, "d", least=1)
        self.name = f"{d}D perceptrons"
        self.through = None if through is None else as_points([through], "through")[0]
        if self.through is not None:
            if len(self.through) != d:
                raise ValueError(
                    f"through must have d = {d} coordinates, but has {len(self.through)}"
                )
            self.name += f" through ({', '.join(map(str, self.through))})"

    def _break_point_in_theory(self) -> int:
        return self._weight_count() + 1

    def _weight_count(self) -> int:
        return self.d + 1 if self.through is None else self.d

    def _admits(self, point: Point) -> bool:
        return point != self.through

    def _read(self, points: Iterable[Any]) -> Points:
        points = super()._read(points)
        if self.through in points:
            index = points.index(self.through)
            raise ValueError(f"points must avoid the pivot of {self.name}, but point {index} is it")
        return points

    def _vectors(self, points: Points) -> list[Vector]:
        """Whole vectors v such that the hypotheses are sign(w·v)."""
        if self.through is None:
            whole, scale = to_integers(points)
            return [(scale, *point) for point in whole]
        (pivot, *whole), _ = to_integers((self.through, *points))
        return [tuple(x - p for x, p in zip(point, pivot, strict=True)) for point in whole]

    def candidates(self, points: Points) -> Iterable[Iterable[Any]]:
        return Dichotomies.from_masks(len(points), sign_patterns(self._vectors(points)))

    def _most(self, points: Points) -> int:
        return _most_patterns(self._vectors(points))

    def _shatters_in_theory(self, points: Points) -> bool:
        return len(points) <= self._weight_count() and are_independent(self._vectors(points))

    def _growth(self, n: int) -> int:
        return cover_count(n, self._weight_count() - 1)


class Discs(HypothesisSet):
    """○ inside a disc in the plane. m_H(N) is the sum of C(N, i) over i ≤ 3.

    A disc is b + w·x − c·‖x‖² > 0 with c > 0: a perceptron on the lifted point (1, x, −‖x‖²)
    that also labels (0, 0, 0, 1) as ○.

    >>> len(Discs().dichotomies([(0, 0), (4, 0), (0, 3), (5, 5), (1, 1)]))
    25
    """

    d = 2

    def _lifted(self, points: Points) -> list[Vector]:
        whole, scale = to_integers(points)
        return [(scale * scale, scale * x, scale * y, -x * x - y * y) for x, y in whole]

    def candidates(self, points: Points) -> Iterable[Iterable[Any]]:
        patterns = sign_patterns([*self._lifted(points), (0, 0, 0, 1)])
        inside = (pattern >> 1 for pattern in patterns if pattern & 1)
        return Dichotomies.from_masks(len(points), inside)

    def _most(self, points: Points) -> int:
        return min(self._growth(len(set(points))), _most_patterns(self._lifted(points)))

    def _growth(self, n: int) -> int:
        return binomial_sum(n, 3)
