"""An explorer as ipywidgets, for a running kernel."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from mltlib.explorers.controls import Dial
from mltlib.explorers.frame import Frame, Lattice, State
from mltlib.plots.figures import SHOWN_WIDTH

OVERLAID = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}


class Pad(anywidget.AnyWidget):
    """A clear sheet over the picture, which reports the lattice site under the pointer."""

    _esm = (
        Path(__file__).with_name("pad.js").read_text(encoding="utf-8")
        + """
        export default { render({ model, el }) {
          addPad(el, model.get("lattice"), (site) => {
            model.set("site", site);
            model.save_changes();
          });
        } };"""
    )
    lattice: Any = traitlets.Dict().tag(sync=True)
    site: Any = traitlets.List().tag(sync=True)


def widgets(
    dials: Sequence[Dial], opening: Frame, draw: Callable[[State], Frame], lattice: Lattice | None
) -> ipywidgets.VBox:
    """The picture, its caption and its controls, wired together."""
    inputs = [_input(dial) for dial in dials]
    image = ipywidgets.Image(value=opening.webp(), format="webp", layout=OVERLAID)
    caption = ipywidgets.HTML(escape(opening.caption))
    shown = tuple(dial.start for dial in dials)

    # No backlog builds up during a drag: while the kernel is busy here, the browser holds
    # back each widget's changes and then sends only the latest.
    def redraw(_: object) -> None:
        nonlocal shown
        if (state := tuple(int(widget.value) for widget in inputs)) != shown:
            shown, frame = state, draw(state)
            image.value, caption.value = frame.webp(quick=True), escape(frame.caption)

    for widget in inputs:
        widget.observe(redraw, "value")
    picture = ipywidgets.GridBox([image, _pad(lattice, inputs)] if lattice else [image])
    controls = ipywidgets.Box(inputs, layout={"flex_flow": "row wrap"})
    return ipywidgets.VBox([picture, caption, controls], layout={"max_width": f"{SHOWN_WIDTH}px"})


def _input(dial: Dial) -> ipywidgets.ValueWidget:
    if dial.kind == "switch":
        return ipywidgets.Checkbox(
            bool(dial.start), description=dial.label, indent=False, layout={"width": "5.5em"}
        )
    kind = ipywidgets.SelectionSlider if dial.kind == "slider" else ipywidgets.Dropdown
    return kind(
        options=[(name, position) for position, name in enumerate(dial.names)],
        value=dial.start,
        description=dial.label,
        style={"description_width": "13em"},
        layout={"width": "98%"},
    )


def _pad(lattice: Lattice, inputs: list[ipywidgets.ValueWidget]) -> Pad:
    across, up = inputs[lattice.dial : lattice.dial + 2]
    pad = Pad(lattice=asdict(lattice), layout=OVERLAID)

    def follow_pointer(_: object) -> None:
        # Both sliders move before either reports, so a diagonal step draws one frame.
        with across.hold_trait_notifications(), up.hold_trait_notifications():
            across.value, up.value = pad.site

    def follow_sliders(_: object) -> None:
        pad.site = [across.value, up.value]

    pad.observe(follow_pointer, "site")
    for slider in across, up:
        slider.observe(follow_sliders, "value")
    return pad
