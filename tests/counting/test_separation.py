from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.svm import SVC

from mltlib.counting import Perceptrons, margin_programme, separate, separation
from tests.counting import oracles

SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


@st.composite
def examples(draw):
    """Lattice points, some nudged by far less than a float can see, and labels."""
    coordinate = st.builds(
        lambda x, nudge: x * 10**25 + nudge, st.integers(-1, 1), st.sampled_from([0, 0, 1, -1])
    )
    point = st.tuples(*[coordinate] * draw(st.integers(1, 3)))
    pairs = draw(st.lists(st.tuples(point, st.sampled_from([1, -1])), min_size=3, max_size=8))
    return tuple(zip(*pairs, strict=True))


@settings(max_examples=200)
@given(examples())
def test_nearly_degenerate_points(example):
    verdict = separate(*example)
    assert bool(verdict) == verdict.separable == oracles.perceptron(*example)
    oracles.check_certificate(verdict, *example)


@pytest.mark.parametrize("weights", [None, 0.0, 1.0])
@given(example=examples())
def test_a_wrong_float_solver_changes_no_verdict(weights, example):
    def proposal(points, labels):
        return None if weights is None else np.full(points.shape[1] + 1, weights)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(separation, "margin_programme", proposal)
        patch.setattr(separation, "_proposed_overlap", lambda points, labels: [0, 2])
        oracles.check_certificate(separate(*example), *example)


@pytest.mark.parametrize("case", ["clear", "noisy", "thin", "flat", "binary"])
def test_a_thousand_points_in_twenty_dimensions(case):
    rng = np.random.default_rng(1)
    x, w, coins = rng.normal(size=(1000, 20)), rng.normal(size=20), rng.choice([1, -1], 1000)
    flat = x - np.outer(x @ w, w) / (w @ w)
    points, labels, separable = {
        "clear": (x, np.where(x @ w > 0, 1, -1), True),
        "noisy": (x, np.where(x @ w + coins > 0, 1, -1), False),
        "thin": (flat + 1e-9 * np.outer(coins, w), coins, True),
        "flat": (flat, coins, False),
        "binary": (rng.integers(2, size=(1000, 20)), coins, False),
    }[case]
    verdict = separate(points, labels)
    assert verdict.separable == separable
    oracles.check_certificate(verdict, points, labels)
    assert len(repr(verdict)) < 600


def test_magnitudes_past_floats():
    points = [(0, 0), (10**400, 1), (2 * 10**400, 0), (Fraction(1, 10**400), 5e-324)]
    for labels in [(1, -1, 1, 1), (1, -1, 1, -1), (-1, -1, 1, 1)]:
        oracles.check_certificate(separate(points, labels), points, labels)


@pytest.mark.parametrize("seed", range(3))
def test_the_line_is_tidy_and_clear_of_the_points(seed):
    points = np.random.default_rng(seed).integers(-4, 5, size=(6, 2))
    for labels in Perceptrons().dichotomies(points) - {(1,) * 6, (-1,) * 6}:
        b, *w = separate(points, labels).weights
        assert all(x.denominator == 1 and abs(x) <= 20 for x in w)
        assert b.denominator <= 2
        w = np.array(w, dtype=float)
        clearance = np.abs(points @ w + float(b)).min() / np.linalg.norm(w)
        widest = 1 / np.linalg.norm(SVC(kernel="linear", C=1e6).fit(points, labels).coef_)
        assert clearance >= widest / 2


def test_margin_programme():
    labels = np.array([1, -1, -1, -1])
    b, *w = margin_programme(SQUARE, labels)
    assert min(labels * (np.array(SQUARE) @ w + b)) == pytest.approx(1)
    assert margin_programme(SQUARE, [1, -1, 1, -1]) is None


@pytest.mark.parametrize("labels", [[1, 0], [True, False], "ox"])
def test_margin_programme_reads_labels_in_any_spelling(labels):
    assert margin_programme([(0, 0), (1, 0)], labels) == pytest.approx([1, -2, 0])
    assert margin_programme([0, 1], labels) == pytest.approx([1, -2])
