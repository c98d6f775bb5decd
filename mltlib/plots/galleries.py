"""Every labelling of a few points, a tile each, with the impossible ones shaded."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from mltlib.arguments import Floats, check_size
from mltlib.counting import (
    ConvexSets,
    Dichotomies,
    Dichotomy,
    HypothesisSet,
    Perceptrons,
    Points,
    Rectangles,
    Verdict,
    as_points,
    convex_hull,
    labellings,
    separate,
    symbols,
)
from mltlib.plots.figures import BLUE, GREY, INK, RED, WIDTH, Picture, canvas, show
from mltlib.plots.points import TINT, draw_points, half_plane

MAX_GALLERY_POINTS = 6
PITCH = 1.08
SHADE = "#f7dcc8"
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def gallery(points: Iterable[Any], hypotheses: HypothesisSet | None = None) -> Picture:
    """Draw all the labellings of points on the line or in the plane.

    The default hypotheses are lines. Each of their tiles also shows a line that makes the
    labelling, or the two hulls whose meeting rules it out. For convex sets and rectangles, a tile
    shows the least one that covers its ○ points.
    """
    points = as_points(points)
    hypotheses = hypotheses or Perceptrons(len(points[0]) if points else 2)
    ax = canvas(bare=True)
    made = draw_gallery(ax, points, hypotheses)
    width, height = ax.viewLim.size
    ax.figure.set_figheight(min(WIDTH * height / width, 1.25 * height) + 0.1)  # type: ignore[union-attr]
    alt = f"The labellings of the points, one to a tile: {hypotheses.name} make {len(made)}"
    if missing := ", ".join(map(symbols, made.missing())):
        return show(ax, f"{alt}. The shaded tiles are the ones they cannot make: {missing}.")
    return show(ax, f"{alt}, which is all of them.")


def draw_gallery(ax: Axes, points: Iterable[Any], hypotheses: HypothesisSet) -> Dichotomies:
    """Draw `gallery` on axes of your own, and return the dichotomies that it shows."""
    points = as_points(points)
    check_size("the number of points", len(points), MAX_GALLERY_POINTS, "a gallery has 2^N tiles")
    check_size("the points' dimension", hypotheses.d, 2, "a gallery is flat")
    made, every = hypotheses.dichotomies(points), list(labellings(len(points)))
    columns = min(len(every), 8 if len(every) > 16 and hypotheses.d == 2 else 4)
    shape = np.array([1, 1 if hypotheses.d == 2 else 0.3])
    pitch = shape + PITCH - 1
    centres = np.array([(i % columns, -(i // columns)) for i in range(len(every))]) * pitch
    ax.set_xlim(-pitch[0] / 2, (columns - 0.5) * pitch[0])
    ax.set_ylim((0.5 - ceil(len(every) / columns)) * pitch[1], pitch[1] / 2)
    ax.set_aspect("equal")
    ax.set_axis_off()

    tiles = PolyCollection(
        list(centres[:, None] + SQUARE * shape),
        facecolors=["white" if labels in made else SHADE for labels in every],
        edgecolors=[GREY if labels in made else RED for labels in every],
        linewidths=[0.5 if labels in made else 1.5 for labels in every],
        linestyles=["solid" if labels in made else "dashed" for labels in every],
    )
    ax.add_collection(tiles)
    fitted = _fit_in_tile(points)
    inches_a_tile = WIDTH * ax.get_position(original=True).width / columns
    size = 7 if inches_a_tile > 0.8 else 4.5
    if isinstance(hypotheses, Perceptrons) and hypotheses.d == 2 and hypotheses.through is None:
        _draw_proofs(ax, fitted, every, centres, size)
    if isinstance(hypotheses, ConvexSets | Rectangles):
        _draw_covers(ax, fitted, every, centres, upright=isinstance(hypotheses, Rectangles))
    places = centres[:, None] + np.array(fitted, dtype=float).reshape(-1, 2)
    draw_points(ax, places.reshape(-1, 2), np.ravel(every), size)
    return made


def _fit_in_tile(points: Points) -> Points:
    """The points moved and scaled, exactly, into a tile centred on the origin."""
    axes = list(zip(*((*point, Fraction(0))[:2] for point in points), strict=True))
    width = max((max(axis) - min(axis) for axis in axes), default=0) or 1
    scale = Fraction(2, 3) / width
    centred = ([(x - (min(axis) + max(axis)) / 2) * scale for x in axis] for axis in axes)
    return tuple(zip(*centred, strict=True))


def _draw_covers(
    ax: Axes, points: Points, every: Sequence[Dichotomy], centres: Floats, upright: bool
) -> None:
    """On each tile, the least convex set, or upright rectangle, that covers the ○ points."""
    covers = []
    for labels, centre in zip(every, centres, strict=True):
        if members := [x for x, y in zip(points, labels, strict=True) if y > 0]:
            corners = product(*zip(*members, strict=True)) if upright else members
            covers.append(np.array(convex_hull(corners), dtype=float) + centre)
    ax.add_collection(PolyCollection(covers, facecolors=(BLUE, TINT), edgecolors=BLUE))


def _draw_proofs(
    ax: Axes, points: Points, every: Sequence[Dichotomy], centres: Floats, size: float
) -> None:
    """On each tile, a separating line, or else both hulls and a point that they share."""

    @cache
    def verdict_for(labels: Dichotomy) -> Verdict:
        return separate(points, labels)

    sides, edges = [], []
    dotted: list[Floats] = []
    boxed: list[Floats] = []
    hulls: dict[int, list[Floats]] = {+1: [], -1: []}
    for labels, centre in zip(every, centres, strict=True):
        # A labelling and its negation share one proof.
        flip = labels[0] if labels else 1
        verdict = verdict_for(tuple(flip * y for y in labels))
        if verdict.weights and points:
            side, edge = half_plane([flip * w for w in verdict.weights], SQUARE[0], SQUARE[2])
            sides.append(side + centre)
            edges.append(edge + centre)
        elif verdict.witness:
            witnesses = boxed if verdict.witness in points else dotted  # A dot would hide a label.
            witnesses.append(np.array(verdict.witness, dtype=float) + centre)
            for sign, outlines in hulls.items():
                members = [x for x, y in zip(points, labels, strict=True) if y == sign]
                outlines.append(np.array(convex_hull(members), dtype=float) + centre)
    ax.add_collection(PolyCollection(sides, facecolors=BLUE, alpha=TINT))
    ax.add_collection(LineCollection(edges, colors=INK, linewidths=1))
    for outlines, color in zip(hulls.values(), (BLUE, RED), strict=True):
        ax.add_collection(PolyCollection(outlines, facecolors="none", edgecolors=color))
    ax.plot(*np.reshape(dotted, (-1, 2)).T, ".", color=INK, markersize=6, zorder=4)
    box: dict[str, Any] = {"markerfacecolor": "white", "markeredgewidth": 0.7, "zorder": 2.5}
    ax.plot(*np.reshape(boxed, (-1, 2)).T, "s", color=INK, markersize=1.7 * size, **box)
