import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path

from mltlib.counting import PositiveIntervals, TooLargeError, circle_points
from mltlib.plots import canvas, draw_digits, draw_points, draw_regions, gallery, show
from mltlib.plots.points import half_plane

PROBES = np.random.default_rng(0).uniform(-1, 1, (200, 2))


def colour_at(ax, point):
    image = show(ax, "").image
    x, y = ax.transData.transform(point)
    return image.getpixel((x, image.height - y))


@given(st.tuples(*[st.integers(-3, 3)] * 3))
def test_the_tinted_polygon_is_the_positive_side(weights):
    polygon, edge = half_plane(weights, (-1, -1), (1, 1))
    inside = Path(polygon).contains_points(PROBES) if len(polygon) else False
    assert np.all(inside == (weights[0] + PROBES @ weights[1:] > 0))
    assert np.allclose(weights[0] + edge @ weights[1:], 0)


def test_only_the_positive_region_is_tinted():
    ax = canvas(xlim=(-2, 2), ylim=(-1, 3))
    draw_regions(ax, lambda points: 1 - np.linalg.norm(points - (1, 0), axis=1))
    assert colour_at(ax, (1, 0)) != colour_at(ax, (0, 1.5)) == (255, 255, 255)


def test_the_classes_differ_in_shape():
    ax = canvas()
    draw_points(ax, [3, 1, 2], "oxo")
    assert {line.get_marker(): list(line.get_xdata()) for line in ax.lines} == {
        "o": [3, 2],
        "x": [1],
    }


def test_each_digit_is_upright_in_its_own_tile():
    ax, blank, top_right = canvas(), [0, 0, 0, 0], [0, 16, 0, 0]
    draw_digits(ax, {"first": [blank, blank, blank], "second": [blank, blank, top_right]})
    assert np.argwhere(ax.images[0].get_array() == 1).tolist() == [[4, 8]]


@pytest.mark.parametrize(
    ("points", "hypotheses", "ending"),
    [
        ([], None, "make 1, which is all of them."),
        ([(1, 1)], None, "make 2, which is all of them."),
        ([(1, 1), (1, 1)], None, "cannot make: ○×, ×○."),
        ([(1e9, 0), (1e9 + 1, 1), (1e9 + 2, 2)], None, "cannot make: ○×○, ×○×."),
        ([3, 1, 2], PositiveIntervals(), "cannot make: ○○×."),
    ],
)
def test_a_gallery_says_what_it_shows(points, hypotheses, ending):
    assert gallery(points, hypotheses).alt.endswith(ending)


def test_a_gallery_too_large_to_read_is_refused():
    with pytest.raises(TooLargeError, match="2\\^N tiles"):
        gallery(circle_points(7))


@pytest.mark.parametrize(("white", "black"), [(0, 16), (-1, 1), (0, 255), (0, 1e-3)])
def test_digits_may_come_in_any_range(white, black):
    def shades(rows, **options):
        ax = canvas()
        draw_digits(ax, rows, **options)
        (image,) = ax.images
        return image.norm(image.get_array())[1:3, 1:3].ravel().tolist()

    picture = white + (black - white) * np.array([0, 0.25, 0.5, 1])
    assert shades({"": [picture]}) == pytest.approx([0, 0.25, 0.5, 1])
    wider = white, 2 * black - white
    assert shades({"": [picture]}, limits=wider) == pytest.approx([0, 0.125, 0.25, 0.5])
