from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from mltlib.explorers import Choice, DraggedPoint, Explorer, Slider, Steps, Switches
from mltlib.explorers.live import Pad, widgets
from mltlib.plots import canvas, show


def live_widgets(explorer):
    opening = explorer.frame(explorer.start)
    return widgets(explorer.dials, opening, explorer.frame, explorer.sizes, explorer.lattice())


def dot_explorer():
    def draw(ax, size, point):
        ax.plot(*point, "s", color="red", markersize=size)
        return f"<{size}> at {point}"

    point = DraggedPoint("dot", [1, 2, 4], [1, 3], start=(2, 1))
    ax = canvas(xlim=(0, 5), ylim=(0, 4))
    return Explorer(ax, draw, "A dot.", size=Slider("size", [5, 9]), point=point)


@pytest.mark.parametrize("moves_the_limits", [False, True])
def test_a_frame_is_what_a_new_figure_would_show(moves_the_limits):
    def draw(ax, slope):
        ax.plot([0.1, 0.9], [0.2, slope])
        ax.bar([0.5], [slope / 2], width=0.1, bottom=0.1)
        ax.set(title=f"slope {slope}", ylim=(0, slope + 1 if moves_the_limits else 4))
        return ""

    stage = canvas(xlim=(0, 1))
    explorer = Explorer(stage, draw, "A line.", slope=Slider("slope", [1, 2, 3]))
    for position in 2, 0, 1, 0:
        fresh = canvas(xlim=(0, 1))
        fresh.set_position(stage.get_position())
        fresh.figure.set_layout_engine("none")
        draw(fresh, position + 1)
        assert explorer.frame((position,)).image == show(fresh, "").image


def test_each_control_hands_over_its_values():
    explorer = Explorer(
        canvas(),
        lambda ax, **arguments: repr(arguments),
        "Nothing.",
        k=Choice("k", {"few": 2, "many": 7}, start="many"),
        on=Switches("ab", on=["b"]),
        rate=Slider("rate", [0.1, 0.2], start=0.2),
    )
    assert explorer.frame(explorer.start).caption == "{'k': 7, 'on': (False, True), 'rate': 0.2}"


def test_the_lattice_is_where_the_point_is_drawn():
    explorer = dot_explorer()
    lattice, image = explorer.lattice(), explorer.frame((0, 2, 1)).image
    rows, columns = np.nonzero(np.all(np.asarray(image) == (255, 0, 0), axis=2))
    assert lattice.dial == 1
    assert columns.mean() / image.width == pytest.approx(lattice.columns[2], abs=0.005)
    assert rows.mean() / image.height == pytest.approx(lattice.rows[1], abs=0.005)


def test_live_widgets_show_the_same_frames():
    explorer = dot_explorer()
    live = live_widgets(explorer)
    picture, caption, controls = live.children
    image, pad = picture.children
    assert isinstance(pad, Pad)
    captions = []
    caption.observe(lambda change: captions.append(change.new), "value")
    controls.children[0].value = 1
    pad.site = [2, 1]
    assert captions == ["&lt;9&gt; at (2, 1)", "&lt;9&gt; at (4, 3)"]
    assert Image.open(BytesIO(image.value)).tobytes() == explorer.frame((1, 2, 1)).image.tobytes()


def test_live_steps_end_where_the_algorithm_does():
    explorer = Explorer(
        canvas(),
        lambda ax, step, length: f"{step} of {length}",
        "Nothing.",
        step=Steps("step", range(1, 6), start=2, last=lambda length: length),
        length=Choice("length", [3, 5, 2]),
    )
    _, caption, controls = live_widgets(explorer).children
    _, buttons, menu, _ = controls.children
    back, forth = buttons.children
    captions = []
    caption.observe(lambda change: captions.append(change.new), "value")
    forth.click()
    assert forth.disabled
    forth.click()
    menu.value = 1
    assert not forth.disabled
    forth.click()
    menu.value = 2
    back.click()
    assert (back.disabled, forth.disabled) == (True, False)
    assert captions == ["3 of 3", "3 of 5", "4 of 5", "2 of 2", "1 of 2"]


def test_mistakes_in_a_definition_are_named():
    with pytest.raises(ValueError, match="at least one"):
        Slider("k", [])
    with pytest.raises(ValueError, match="start=3 is not among"):
        Slider("k", [1, 2], start=3)
    with pytest.raises(TypeError, match="must return a caption"):
        Explorer(canvas(), lambda ax: None, "Nothing.").frame(())


def test_a_list_that_a_reader_has_cut_to_one_value_still_shows():
    explorer = Explorer(canvas(), lambda ax, k: f"at {k}", "Nothing.", k=Steps("k", [7]))
    assert live_widgets(explorer).children[1].value == "at 7"


def test_close_positions_get_names_of_their_own():
    assert Slider("a", [1000.1, 1000.2]).dials[0].names == ["1,000.1", "1,000.2"]
    assert Slider("a", [1 / 3, 2 / 3]).dials[0].names == ["0.333", "0.667"]
