"""A function for the reader to write, and the cases on which it is tried."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from numpy.random import Generator

Case = Mapping[str, Any]
"""Arguments by name, in the order in which the reader's function takes them."""

LARGEST_SIZE = 8


def array_case(**arguments: Any) -> Case:
    """A case whose lists and arrays reach the reader as float arrays."""
    return {
        name: np.array(value, dtype=float) if isinstance(value, list | np.ndarray) else value
        for name, value in arguments.items()
    }


def tenths(rng: Generator, *shape: Any, reach: float = 2) -> Any:
    """Random numbers with one decimal place, so that a failing case can be read and retyped."""
    return rng.uniform(-reach, reach, shape).round(1) + 0.0


def random_labels(rng: Generator, n: int) -> list[int]:
    """n tosses of a coin, as ±1."""
    return [int(label) for label in rng.choice([+1, -1], n)]


def random_points(rng: Generator, n: int) -> list[tuple[int, ...]]:
    """n points of a lattice so small that they often tie, repeat or fall in a row."""
    return [tuple(point) for point in rng.integers(-3, 4, (n, 2)).tolist()]


def close(got: Any, expected: Any) -> bool:
    """Whether two numbers or arrays have one shape and agree but for rounding."""
    got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    return got.shape == expected.shape and np.allclose(got, expected, rtol=1e-6, atol=1e-9)


def run(function: Callable[..., Any], case: Case) -> Any:
    """What `function` gives on `case`. A generator becomes a list, and a frame an array."""
    # A copy, so that a function which changes its arguments cannot spoil the next attempt.
    result = function(*deepcopy(list(case.values())))
    if hasattr(result, "to_numpy"):
        return result.to_numpy()
    return list(result) if isinstance(result, Iterator) else result


@dataclass(frozen=True)
class Task:
    """A function for the reader to write.

    `cases` run from the smallest up. `agrees(got, expected)` accepts every right answer.
    `mistakes` maps each hint to a function that makes the mistake: a reader whose results
    have all agreed with that function's gets the hint.

    `generate(rng, size)` makes further cases, `per_size` of them for each size from 1 to 8. It
    returns `None` for a draw that has no single right answer, and is then asked again.
    """

    cases: Sequence[Case]
    solution: Callable[..., Any]
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    agrees: Callable[[Any, Any], bool] = close
    generate: Callable[[Generator, int], Case | None] | None = None
    per_size: int = 15

    def all_cases(self) -> Iterator[Case]:
        """The given cases, and then the generated ones, which are the same every time."""
        yield from self.cases
        if self.generate:
            rng = np.random.default_rng(0)
            for size in np.repeat(range(1, LARGEST_SIZE + 1), self.per_size).tolist():
                yield next(case for _ in count() if (case := self.generate(rng, size)))

    def matches(self, got: Any, function: Callable[..., Any], case: Case) -> bool:
        """Whether `got` is what `function` gives on `case`."""
        expected = run(function, case)
        try:
            return bool(self.agrees(got, expected))
        except (TypeError, ValueError, IndexError):  # An answer of the wrong kind is just wrong.
            return False
