"""How an answer box marks the many ways of writing a number."""

import pytest
from playwright.sync_api import expect

from mltlib.practice import NumberBox


@pytest.fixture(scope="module")
def page(visit):
    with visit("about:blank") as page:
        yield page
        assert not page.problems


def verdicts(page, answer, attempts):
    page.set_content(NumberBox("What?", answer, digits=3)._repr_html_())
    for typed in attempts.split(" | "):
        page.locator("input").fill(typed)
        page.locator("input").press("Enter")
        yield typed, page.locator("output").inner_text()


@pytest.mark.parametrize(
    ("answer", "verdict", "attempts"),
    [
        (6839, "✓", "6839 | 6,839 | 6 839 | 6\u202f839 | 6.839 | 6'839 | ６８３９ | ６，８３９"),
        (6839, "✓", " 6839. | N = 6839 | +6839.0 | 6.839 × 10³ | 6.839E3 | 13678/2 | N ≥ 6839"),
        (10**6, "✓", "1,000,000 | 1.000.000 | 10^6 | 10⁶ | 10**6 | 1000² | 1e6 | 1 x 10^{6}"),
        (0.5, "✓", "50% | 50 % | ５０％ | .5 | 0,5 | 0。5 | 1/2 | 1 / 2 | ½ | 2^-1"),
        (0.049759, "✓", "4.98 × 10⁻² | 4,98·10^(−2) | 4.98*10^-2 | ε ≈ 0.0498 | 4.98% | 0.04976"),
        (5 / 6, "✓", "0,833 | 0.8333333 | 5/6 | 83.3%"),
        (-1234.5, "✓", "−1,234.5 | -1.234,5 | - 1 234 | –1.234e3"),
        (0, "✓", "0 | -0 | 0.0"),
        (6839, "which way", "6838 | 6838.6 | 6840 | 6,800"),
        (14, "which way", "13.7"),
        (0.049759, "too few digits", "0.05 | 0.050 | 5%"),
        (0.12158, "too few digits", "0.1 | 0.12"),
        (0.12158, "last digit", "0.121 | 0.123"),
        (100.501, "last digit", "100"),
        (0.049759, "✓", "±0.0498"),
        (4, "✗", "3 | 5 | -4 | -2^2 | 4% | 40"),
        (833, "✗", "0,833 | 0.833 | 8,33"),
        (0.049759, "✗", "0.0304 | 4.98 | 4.98 × 10² | 0.04 | 0.0500"),
        (5.5, "Type one", " | five | 1 1/2 | 1½ | 5 5 | 1/0 | 11/2/1 | 5+0.5 | 5,5,5 | 0x10 | e"),
    ],
)
def test_what_is_typed_is_marked_as_it_was_meant(page, answer, verdict, attempts):
    assert not [pair for pair in verdicts(page, answer, attempts) if verdict not in pair[1]]


def test_a_verdict_goes_when_the_answer_changes(page):
    assert list(verdicts(page, 14, "14")) == [("14", "✓ Right.")]
    page.locator("input").press("1")
    expect(page.locator("output")).to_be_empty()
