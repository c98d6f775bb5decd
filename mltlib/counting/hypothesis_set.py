"""What every hypothesis set can do, given the labellings that its hypotheses make."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from mltlib.arguments import TooLargeError, as_count, check_size
from mltlib.progress import with_progress

from .dichotomies import Dichotomies
from .geometry import circle_points
from .inputs import Point, Points, as_points
from .limits import FEW_POINTS, MAX_BREAK_POINT, MAX_SEARCH_POINTS, capacity, check_capacity

# What a class may have proved about its hypotheses, beyond listing their labels.
_THEORY = (
    "growth",
    "break_point",
    "vc_dimension",
    "shatters",
    "_growth",
    "_ceiling",
    "_most",
    "_shatters_in_theory",
    "_break_point_in_theory",
)


@dataclass(frozen=True, repr=False)
class LowerBound:
    """The most dichotomies that a search found, and the points that give them.

    Other points may give more, so `count` is only a lower bound on the growth function.
    """

    name: str
    count: int
    points: Points

    @property
    def shattered(self) -> bool:
        """Whether the points found are shattered, in which case none do better."""
        return self.count == 1 << len(self.points)

    def __repr__(self) -> str:
        rows = [", ".join(map(str, point)) for point in self.points]
        listed = ", ".join(f"({row})" if "," in row else row for row in rows) or "none"
        status = "these points are shattered" if self.shattered else "other points may give more"
        return (
            f"m_H({len(self.points)}) ≥ {self.count:,} for {self.name} "
            f"(a lower bound from a search; {status})\npoints: {listed}"
        )


class HypothesisSet(ABC):
    """A set of classifiers of points with `d` coordinates. A subclass writes `candidates`.

    If you have proved its growth function, write `growth` too. A subclass of an existing set that
    changes `candidates` is a new set, and inherits nothing that was proved about its parent.

    >>> class CentredIntervals(HypothesisSet):
    ...     d = 1
    ...     def candidates(self, points):
    ...         for radius in [-1] + [abs(x) for (x,) in points]:
    ...             yield [abs(x) <= radius for (x,) in points]
    >>> CentredIntervals().dichotomies([-2, 1, 2])
    3 dichotomies of 3 points
    ○○○
    ×○×
    ×××
    >>> CentredIntervals().search(4).count
    5
    """

    #: What the set is called in a sentence. By default, the words of the class's name.
    name: str
    #: The number of coordinates of a point.
    d: int = 1

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__).lower()

        def owner(name: str) -> Any:
            return next(base for base in cls.__mro__ if name in vars(base))

        if owner("dichotomies") is not HypothesisSet:
            raise TypeError(f"{cls.__name__} must write `candidates`, and not `dichotomies`")
        for name in _THEORY:
            proved_for = getattr(owner(name), "candidates", cls.candidates)
            if proved_for not in (cls.candidates, HypothesisSet.candidates):
                setattr(cls, name, getattr(HypothesisSet, name))

    @abstractmethod
    def candidates(self, points: Points) -> Iterable[Iterable[Any]]:
        """Yield the labels that hypotheses give to the exact points, in any spelling.

        Try enough hypotheses to meet every dichotomy. Repeats do no harm.
        """

    def dichotomies(self, points: Iterable[Any]) -> Dichotomies:
        """H(x_1, ..., x_N): every labelling that some hypothesis gives to the points (N, d)."""
        points = self._read(points)
        n = len(points)
        if 2**n > capacity(n) and (most := self._most(points)):
            check_capacity(f"the dichotomies of {self.name}", n, most)
        made = self.candidates(points) if points else [()]
        return made if isinstance(made, Dichotomies) and made.n == n else Dichotomies(n, made)

    def shatters(self, points: Iterable[Any]) -> bool:
        """Whether the hypotheses make all 2^N labellings of these N points."""
        points = self._read(points)
        if len(points) > FEW_POINTS and (known := self._shatters_in_theory(points)) is not None:
            return known
        return len(self.dichotomies(points)) == int(2 ** len(points))

    def growth(self, n: int) -> int:
        """m_H(n): the most dichotomies of any n points. It is refused where none is proved."""
        n = as_count(n, "n")
        return self._growth(n) if n else 1

    def break_point(self) -> int | None:
        """The least k such that no k points are shattered, or None if there is no such k."""
        for k in range(1, MAX_BREAK_POINT + 1):
            if self.growth(k) < 2**k:
                return k
        return self._break_point_in_theory()  # Counting can never show that there is none.

    def vc_dimension(self) -> int | float:
        """The most points that can be shattered: an int, or `math.inf`."""
        k = self.break_point()
        return math.inf if k is None else k - 1

    def search(self, n: int, trials: int = 500, seed: int = 0) -> LowerBound:
        """Look for n points with many dichotomies, which bounds m_H(n) from below.

        Each trial moves one point at random, and keeps the move unless dichotomies are lost.
        Every hundredth starts afresh. In the plane, one trial is a circle. The search ends early
        if it reaches 2^n, or the proved m_H(n) of a built-in set.
        """
        n, trials = as_count(n, "n"), as_count(trials, "trials", least=1)
        check_size("n", n, MAX_SEARCH_POINTS, "every trial lists all the dichotomies")
        random = Random(as_count(seed, "seed"))

        def draw() -> Point:
            # Small lattices meet ties and special positions; large ones meet general position.
            reach, step = random.choice([(n, 1), (10 * n, 1), (10 * n, 10)])
            point = tuple(Fraction(random.randint(-reach, reach), step) for _ in range(self.d))
            return point if self._admits(point) else draw()

        def tried(points: Points) -> LowerBound:
            return LowerBound(self.name, len(self.dichotomies(points)), points)

        best = current = LowerBound(self.name, 0, ())
        if self.d == 2 and all(map(self._admits, circle_points(n))):
            best, trials = tried(circle_points(n)), trials - 1
        most = self._ceiling(n) or 2**n
        for trial in with_progress(range(trials), "search", trials):
            if best.count >= most:
                break
            if trial % 100 == 0:
                current = tried(tuple(draw() for _ in range(n)))
            else:
                moved = random.randrange(n)
                found = tried((*current.points[:moved], draw(), *current.points[moved + 1 :]))
                current = found if found.count >= current.count else current
            if current.count > best.count:
                best = current
        return best

    def __repr__(self) -> str:
        return f"<hypothesis set: {self.name}>"

    def _read(self, points: Iterable[Any]) -> Points:
        points = as_points(points)
        if points and len(points[0]) != self.d:
            raise ValueError(
                f"points must have shape (N, {self.d}) for {self.name}, whose d is {self.d}, "
                f"but have shape ({len(points)}, {len(points[0])})"
            )
        return points

    def _admits(self, point: Point) -> bool:
        return True

    def _growth(self, n: int) -> int:
        raise ValueError(
            f"n = {n}: no proved value of the growth function of {self.name} is known here; "
            f"search({n}) gives a lower bound"
        )

    def _ceiling(self, n: int) -> int | None:
        """m_H(n), if it is proved and quick to find."""
        try:
            return self._growth(n) if n else 1
        except ValueError:
            return None

    def _most(self, points: Points) -> int | None:
        """A quick upper bound on the number of dichotomies of these points, if one is proved."""
        return self._ceiling(len(set(points)))

    def _shatters_in_theory(self, points: Points) -> bool | None:
        """`shatters` without a list, or None where no theorem decides."""
        most = self._most(points)
        return False if most and most < 2 ** len(points) else None

    def _break_point_in_theory(self) -> int | None:
        raise TooLargeError(
            f"{self.name} shatter {MAX_BREAK_POINT:,} points, which is the limit of the search "
            "for a break point, because there may be none"
        )


def binomial_sum(n: int, k: int) -> int:
    """C(n, 0) + C(n, 1) + ... + C(n, k)."""
    if k >= n:
        return 1 << n
    total, term = 0, 1
    for i in range(k + 1) if k < 1000 else with_progress(range(k + 1), "binomials", k + 1):
        total, term = total + term, term * (n - i) // (i + 1)
    return total
