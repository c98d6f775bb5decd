from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from mltlib.counting import TooLargeError
from mltlib.experiments import (
    Estimate,
    Stump,
    best_stumps,
    fit_stump,
    simulate_stumps,
    stump_e_out,
)


def mistakes(xs, ys, s, theta):
    return sum((s if x > theta else -s) != y for x, y in zip(xs, ys, strict=True))


def brute_force(xs, ys, far_left):
    thetas = [far_left, *((a + b) / 2 for a, b in pairwise(sorted(set(xs))))]
    scored = [(mistakes(xs, ys, s, t), s * t, -s, t) for s in (+1, -1) for t in thetas]
    fewest, _, minus_s, theta = min(scored)
    return -minus_s, theta, fewest / len(xs)


@pytest.mark.parametrize("n", [1, 2, 3, 6, 12, 25])
@pytest.mark.parametrize("far_left", [-np.inf, -4])
def test_each_row_gets_the_brute_force_stump_even_with_repeats_and_ties(n, far_left):
    random = np.random.default_rng(n)
    x, y = random.integers(-3, 4, (100, n)).astype(float), random.choice([+1, -1], (100, n))
    found = list(zip(*best_stumps(x, y, far_left), strict=True))
    assert found == [brute_force(xs, ys, far_left) for xs, ys in zip(x, y, strict=True)]


@pytest.mark.parametrize("seed", range(40))
def test_no_stump_on_any_feature_beats_the_fitted_one(seed):
    random = np.random.default_rng(seed)
    n, d = random.integers(1, 15), random.integers(1, 5)
    x, y = random.integers(0, 5, (n, d)), random.choice([+1, -1], n)
    fewest = [min(mistakes(xs, y, s, t) for s in (+1, -1) for t in range(5)) for xs in x.T]
    stump = fit_stump(x, y)
    assert stump.error(x, y) == min(fewest) / n
    assert stump.feature == fewest.index(min(fewest))


@pytest.mark.parametrize(
    "xs", [(1 + 2**-52, 1 + 2**-51), (1e308, 1.7e308), (-1.7e308, 1.7e308), (0, 5e-324)]
)
def test_any_two_distinct_floats_are_told_apart(xs):
    assert fit_stump(xs, [-1, +1]).predict(xs).tolist() == [-1, +1]


def test_a_point_on_the_threshold_has_the_sign_minus_one():
    assert Stump(+1, 2).predict([1, 2, 3]).tolist() == [-1, -1, +1]
    assert Stump(-1, 2).predict([1, 2, 3]).tolist() == [+1, +1, -1]


def test_frames_and_any_spelling_of_the_labels_will_do():
    frame = pd.DataFrame({"a": [1, 1, 1], "b": [3.0, 1.0, 2.0]})
    for labels in ["oxx", [1, 0, 0], pd.Series([True, False, False]), np.array([1.0, -1.0, -1.0])]:
        assert fit_stump(frame, labels) == Stump(+1, 2.5, feature=1)


@pytest.mark.parametrize(("s", "theta"), [(+1, 0), (+1, -0.6), (-1, 0.3), (-1, -1), (+1, -np.inf)])
def test_e_out_is_the_error_on_fresh_examples(s, theta):
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, 100_000)
    y = np.sign(x) * random.choice([+1, -1], len(x), p=[0.85, 0.15])
    measured = Estimate.of(s * np.sign(x - theta) != y)
    assert abs(stump_e_out(s, theta, 0.15) - measured.value) < 4 * measured.standard_error


def test_the_learned_stump_is_flattered_and_the_random_one_is_not():
    learned, guessed = simulate_stumps(12, 0.15, 20_000)
    median_error = 0.003 * np.sqrt(2000 / 20_000)  # it is 0.003 at 2,000 trials
    assert abs(np.median(learned.gap) - 0.1003) < 4 * median_error
    for outcomes, expected in [
        (learned.gap, 0.1079),
        (guessed.gap, 0),
        (guessed.gap > 0, 0.5),
        (guessed.e_out, 0.5),
    ]:
        estimate = Estimate.of(outcomes)
        assert abs(estimate.value - expected) < 4 * estimate.standard_error


def test_a_random_stump_has_the_variance_of_a_binomial():
    _, guessed = simulate_stumps(12, 0.15, 20_000)
    excess = Estimate.of(guessed.gap**2 - guessed.e_out * (1 - guessed.e_out) / 12)
    assert abs(excess.value) < 4 * excess.standard_error


def test_the_seed_fixes_the_trials():
    first, again, other = (simulate_stumps(5, 0.1, 20, seed)[0].gap for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: fit_stump([], []), ValueError, "shape"),
        (lambda: fit_stump(np.zeros((2, 2, 2)), "ox"), ValueError, "shape"),
        (lambda: fit_stump([1, np.nan], "ox"), ValueError, "finite"),
        (lambda: fit_stump([1, 2], "oxo"), ValueError, "3 for 2 points"),
        (lambda: fit_stump([1, 2], [1, 2]), ValueError, "labels"),
        (lambda: Stump(+1, 0, feature=2).predict([(1, 2)]), ValueError, "feature 2"),
        (lambda: stump_e_out(1, 0, noise=15), ValueError, "noise is a probability"),
        (lambda: stump_e_out(0, 0, noise=0.1), ValueError, "s must be"),
        (lambda: best_stumps([[1, 2]], [[1, 0]]), ValueError, "±1"),
        (lambda: simulate_stumps(0, 0.1, 10), ValueError, "n must be at least 1"),
        (lambda: simulate_stumps(12, 15, 10), ValueError, "noise"),
        (lambda: simulate_stumps(12, 0.1, 10**9), TooLargeError, "limit"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
