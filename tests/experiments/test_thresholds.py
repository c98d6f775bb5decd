from fractions import Fraction
from itertools import pairwise, product
from math import nan, prod, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, kstest

from mltlib.counting import PositiveRays, TooLargeError
from mltlib.experiments import (
    bad_sample_probability,
    segments,
    simulate_worst_gap,
    worst_gap_probability,
    worst_gaps,
)

HALF = Fraction(1, 2)
tenths = st.integers(0, 10).map(lambda k: Fraction(k, 10))
samples = st.lists(st.integers(1, 19).map(lambda k: Fraction(k, 20)), min_size=1, max_size=7)


def gap(a, sample):
    e_in = Fraction(sum((x > a) != (x > HALF) for x in sample), len(sample))
    return abs(e_in - abs(a - HALF))


@given(st.lists(tenths, max_size=3), st.integers(1, 4), tenths.filter(lambda e: 0 < e < 1))
def test_exact_probability_agrees_with_listing_every_sample(thresholds, n, epsilon):
    cuts = sorted({0, HALF, 1, *thresholds})
    cells = {(left + right) / 2: right - left for left, right in pairwise(cuts)}
    bad = (s for s in product(cells, repeat=n) if any(gap(a, s) > epsilon for a in thresholds))
    expected = sum(prod(cells[x] for x in sample) for sample in bad)
    assert bad_sample_probability(thresholds, n, epsilon) == expected


@given(samples)
def test_segments_are_the_dichotomies_of_rays(sample):
    found = segments(sample)
    assert {segment.dichotomy for segment in found} == set(PositiveRays().dichotomies(sample))
    for segment in found:
        middle = (segment.left + segment.right) / 2
        assert abs(segment.e_in - abs(middle - HALF)) == gap(middle, sample)
        assert segment.e_out_range[0] <= abs(middle - HALF) <= segment.e_out_range[1]


@given(samples)
def test_the_worst_gap_is_at_an_end_of_a_segment(sample):
    ends = [x - nudge for x in sample for nudge in (0, Fraction(1, 10**12))]
    expected = float(max(gap(a, sample) for a in [0, 1, *ends]))
    assert worst_gaps([float(x) for x in sample]) == pytest.approx(expected)


def test_the_worst_gap_is_a_kolmogorov_smirnov_statistic():
    x = np.random.default_rng(0).random((20, 50))
    assert worst_gaps(x) == pytest.approx([kstest((r - 0.5) % 1, "uniform").statistic for r in x])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("n", "reference"), [(100, 0.2527), (200, 0.0341), (500, 8.3e-5)])
def test_the_simulation_is_within_four_standard_errors(n, reference, seed):
    standard_error = sqrt(reference * (1 - reference) / 20_000)
    estimate = simulate_worst_gap(n, 0.1, 20_000, seed)
    assert abs(estimate.value - reference) <= 4 * standard_error
    assert estimate.standard_error == pytest.approx(standard_error, rel=0.1, abs=1e-4)
    assert worst_gap_probability(n, 0.1) == pytest.approx(reference, rel=0.01)


@pytest.mark.parametrize("a", [0.123456789012345, 0.52, 0.9])
def test_one_threshold_on_a_large_sample_is_a_binomial_tail(a):
    k, e_out = np.arange(401), abs(a - 0.5)
    bad = [abs(Fraction(int(i), 400) - abs(Fraction(str(a)) - HALF)) > Fraction(3, 100) for i in k]
    expected = binom.pmf(k[bad], 400, e_out).sum()
    assert float(bad_sample_probability([a], 400, 0.03)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (segments, ([],), "sample must hold at least one"),
        (segments, ([1.5],), r"sample must lie in \[0, 1\]"),
        (worst_gaps, ([[0.2, nan]],), r"samples must .* lie in \[0, 1\]"),
        (bad_sample_probability, ([nan], 5, 0.1), "thresholds must be finite"),
        (simulate_worst_gap, (10, 0.1, 0), "trials must be at least 1"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_huge_requests_are_refused():
    with pytest.raises(TooLargeError):
        bad_sample_probability([0.3], 10**6, 0.1)
    with pytest.raises(TooLargeError):
        simulate_worst_gap(10**6, 0.1, 10**6)
    with pytest.raises(TooLargeError):
        simulate_worst_gap(10**9, 1e-5, 1)
