import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from mltlib import counting
from mltlib.counting import Perceptrons, as_labels, as_points, separate

ROWS = [[0.1, 2], [0.3, 4]]


@pytest.mark.parametrize(
    "points",
    [
        ROWS,
        np.array(ROWS),
        np.array(ROWS, dtype=np.float32),
        np.array(ROWS, dtype=object),
        list(np.array(ROWS, dtype=np.float16)),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS).astype({0: np.float32}),
        pd.DataFrame(ROWS).convert_dtypes(),
        [(Decimal("0.1"), np.int8(2)), (Fraction(3, 10), 4)],
    ],
)
def test_points_are_read_as_printed(points):
    assert as_points(points) == ((Fraction(1, 10), 2), (Fraction(3, 10), 4))


def test_large_ints_beside_floats_stay_exact():
    for points in [(2**60 + 1, 0.5)], pd.DataFrame({"a": [2**60 + 1], "b": [0.5]}):
        assert as_points(points) == ((2**60 + 1, Fraction(1, 2)),)


def test_flat_and_empty_points():
    assert as_points(pd.Series([0.1, 2], dtype=np.float32)) == ((Fraction(1, 10),), (2,))
    assert as_points([]) == as_points(np.empty((0, 2))) == ()


@pytest.mark.parametrize(
    "labels",
    [
        [1, -1, 1],
        (1, 0, 1),
        np.array([1.0, -1.0, 1.0]),
        np.array([True, False, True]),
        pd.Series([1, 0, 1], index=[7, 8, 9]),
        pd.DataFrame({"y": [1, -1, 1]}),
        "○×○",
        "o x o",
        ["O", "X", "O"],
    ],
)
def test_label_spellings(labels):
    assert as_labels(labels) == (1, -1, 1)
    assert all(type(label) is int for label in as_labels(labels))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: as_points([(0, np.nan)]), "points must be finite, but got nan"),
        (lambda: as_points(np.array([np.inf])), "points must be finite, but got inf"),
        (lambda: as_points([(0, 1), (2,)]), "points is ragged"),
        (lambda: as_points(np.zeros((2, 2, 2))), "points must have shape"),
        (lambda: as_points([(), ()]), "points must have shape"),
        (lambda: as_points([("1", 2)]), "points must be real and numeric, but got '1'"),
        (lambda: as_points([1j]), "points must be real"),
        (lambda: as_points([None]), "points must be real"),
        (lambda: as_points(5), "points must be a list"),
        (lambda: as_points("123"), "points must be a list"),
        (lambda: as_labels([1, 0, -1]), "labels must be all ±1.* -1, 0, 1"),
        (lambda: as_labels([1, np.nan]), "labels must be .* nan"),
        (lambda: as_labels("oyo"), "labels must be .* y"),
        (lambda: as_labels([[1, 0], [0, 1]]), "labels must be flat"),
        (lambda: separate([1, 2, 3], "ox"), "labels .* has 2 for 3 points"),
        (lambda: separate({(0, 0), (1, 0)}, "ox"), "points .* a set keeps no order"),
        (lambda: separate([(0, 0), (1, 0)], {1, -1}), "labels .* a set keeps no order"),
        (lambda: as_points([{1, 2}, {3, 4}]), "each of points .* a set keeps no order"),
        (lambda: counting.margin_programme([(0, 0), (1, 0)], [1, 2]), "labels must be"),
        (lambda: Perceptrons().dichotomies([1, 2]), r"points must have shape \(N, 2\)"),
        (lambda: Perceptrons().shatters(np.eye(5)), r"points must have shape \(N, 2\)"),
        (lambda: Perceptrons().growth(-1), "n must be at least 0"),
        (lambda: Perceptrons().growth(2.5), "n must be an integer"),
        (lambda: Perceptrons().search(3, trials=0), "trials must be at least 1"),
        (lambda: Perceptrons(0), "d must be at least 1"),
        (lambda: Perceptrons(through=(1, 2, 3)), "through must have d = 2"),
        (lambda: Perceptrons(through=(1, np.nan)), "through must be finite"),
        (lambda: Perceptrons(through=(1, 2)).dichotomies([(0, 0), (1, 2)]), "pivot.*point 1"),
        (lambda: counting.IntervalUnions(0), "k must be at least 1"),
        (lambda: counting.convex_hull([1, 2, 3]), "points must have 2 coordinates"),
        (lambda: counting.circle_points(-1), "n must be at least 0"),
        (lambda: counting.cover_count(3, -1), "d must be at least 0"),
    ],
)
def test_bad_input_names_the_argument_and_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_counting_loads_no_heavy_library():
    script = """
import sys
from mltlib.counting import Perceptrons
Perceptrons().dichotomies([(0, 0), (1, 2)])
print(*sorted({"scipy", "sklearn", "matplotlib", "pandas"} & sys.modules.keys()), end="")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == ""
