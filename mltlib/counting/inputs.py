"""Read points and labels exactly, and say what is wrong with those that cannot be read."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from mltlib.arguments import as_count, exact

Point = tuple[Fraction, ...]
Points = tuple[Point, ...]
Dichotomy = tuple[int, ...]

_SPELLINGS = {"○": +1, "o": +1, "O": +1, "×": -1, "x": -1, "X": -1}


def as_points(points: Iterable[Any], name: str = "points") -> Points:
    """N points of d exact coordinates, from shape (N, d). Shape (N,) is points on the line.

    >>> as_points([0.5, 2])
    ((Fraction(1, 2),), (Fraction(2, 1),))
    """
    table: Any = points
    if hasattr(table, "columns"):  # column by column, so that each keeps its own precision
        table = zip(*(np.asarray(column) for _, column in table.items()), strict=True)
    given = _items(table, name, ordered=False)
    rows = [_items(row, f"each of {name}") if _is_sequence(row) else [row] for row in given]
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name} is ragged: point 0 has {len(rows[0])} coordinates "
                f"and point {index} has {len(row)}"
            )
        if not row or _is_sequence(row[0]):
            raise ValueError(f"{name} must have shape (N,) or (N, d) with d ≥ 1, but has row {row}")
    return tuple(tuple([exact(x, name) for x in row]) for row in rows)


def as_labels(labels: Iterable[Any], n: int | None = None) -> Dichotomy:
    """A ±1 tuple from ±1, 0/1, booleans, or a string of ○× or ox. With `n`, check its length.

    >>> as_labels("oxo") == as_labels([1, 0, 1]) == as_labels([True, False, True]) == (1, -1, 1)
    True
    """
    if getattr(labels, "shape", ())[1:] == (1,):  # a single column
        labels = np.asarray(labels).ravel()
    given = list("".join(labels.split())) if isinstance(labels, str) else _items(labels, "labels")
    if n is not None and len(given) != n:
        raise ValueError(f"labels must have one label a point, but has {len(given)} for {n} points")
    try:
        kinds = set(given)
    except TypeError:
        raise ValueError("labels must be flat, with shape (N,)") from None
    if kinds <= {+1, -1} or kinds <= {1, 0}:
        return tuple([+1 if label == 1 else -1 for label in given])
    if kinds <= _SPELLINGS.keys():
        return tuple([_SPELLINGS[label] for label in given])
    found = ", ".join(sorted(map(str, kinds))[:6])
    raise ValueError(f"labels must be all ±1, all 0/1, booleans, ○× or ox, but has {found}")


def as_examples(points: Iterable[Any], labels: Iterable[Any]) -> tuple[Points, Dichotomy]:
    """Exact points, and the ±1 label of each."""
    _check_ordered(points, "points")
    points = as_points(points)
    return points, as_labels(labels, len(points))


def symbols(labels: Iterable[Any]) -> str:
    """The labels as ○ for +1 and × for −1.

    >>> symbols([+1, -1, +1])
    '○×○'
    """
    return "".join("○" if label == +1 else "×" for label in as_labels(labels))


def labellings(n: int) -> Iterator[Dichotomy]:
    """All 2^n ways to label n points, one at a time, ○ before ×.

    >>> [symbols(labels) for labels in labellings(2)]
    ['○○', '○×', '×○', '××']
    """
    return product((+1, -1), repeat=as_count(n, "n"))


def _is_sequence(value: Any) -> bool:
    return np.iterable(value) and not isinstance(value, str | bytes | Mapping)


def _check_ordered(values: Any, name: str) -> None:
    if isinstance(values, set | frozenset):
        raise TypeError(f"{name} must be a list or an array, because a set keeps no order")


def _items(values: Any, name: str, ordered: bool = True) -> list[Any]:
    if ordered:
        _check_ordered(values, name)
    if not _is_sequence(values):
        raise TypeError(f"{name} must be a list or an array, but got {values!r}")
    return list(np.asarray(values) if hasattr(values, "__array__") else values)
