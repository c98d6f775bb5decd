"""Inside a notebook's kernel: draw every frame of each explorer, and show a player for them."""

import json
import math
from dataclasses import asdict
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from mltlib.explorers.controls import Dial
from mltlib.explorers.explorer import Explorer
from mltlib.explorers.frame import Frame

MAX_FRAMES = 1000
BUTTONS = (
    '<div class="explorer-buttons"><button type="button" value="-1">Back</button>'
    '<button type="button" value="1">Next</button></div>'
)


class Recorder:
    """Takes over the display of explorers. Frames go to `folder`, which pages reach at `url`."""

    def __init__(self, folder: str, url: str) -> None:
        self._folder, self._url = Path(folder), url
        self._openings: dict[Explorer, Frame] = {}
        shell: Any = get_ipython()
        shell.display_formatter.mimebundle_formatter.for_type(Explorer, self._record)

    def _record(self, explorer: Explorer) -> dict[str, str]:
        positions = [range(len(dial.values)) for dial in explorer.dials]
        if (count := math.prod(map(len, positions))) > MAX_FRAMES:
            raise ValueError(f"an explorer may have {MAX_FRAMES} frames, but this has {count}")
        prefix, captions = f"{len(self._openings)}_", {}
        for state in product(*positions):
            if any(at >= size for at, size in zip(state, explorer.sizes(state), strict=True)):
                continue
            frame, name = explorer.frame(state), _name(state)
            (self._folder / f"{prefix}{name}.webp").write_bytes(frame.webp())
            captions[name] = frame.caption
        opening = self._openings[explorer] = explorer.frame(explorer.start)
        return {"text/html": _player(explorer, opening, f"{self._url}/{prefix}", captions)}

    def check_still_alive(self) -> None:
        """Fail if a later cell has changed what an explorer draws, as it would after Run All."""
        for explorer, opening in self._openings.items():
            if explorer.frame(explorer.start) != opening:
                raise RuntimeError(f"a later cell rebinds a name that this one reads: {explorer}")


def _name(state: tuple[int, ...]) -> str:
    return "-".join(map(str, state))


def _player(explorer: Explorer, opening: Frame, url: str, captions: dict[str, str]) -> str:
    lattice = explorer.lattice()
    reel = {
        "url": url,
        "captions": captions,
        "names": [dial.names for dial in explorer.dials],
        "lattice": lattice and asdict(lattice),
    }
    width, height = opening.image.size
    return (
        f'<div class="explorer" data-reel="{escape(json.dumps(reel, ensure_ascii=False))}">'
        f'<div class="explorer-picture"><img src="{url}{_name(explorer.start)}.webp" '
        f'width="{width}" height="{height}" alt="{escape(explorer.alt)}" draggable="false">'
        '<p class="explorer-failure" role="alert" hidden>This picture did not load. '
        "<button>Try again</button></p></div>"
        f'<form class="explorer-controls" autocomplete="off">'
        f"{''.join(map(_input, explorer.dials))}</form>"
        f'<p class="explorer-caption" aria-live="polite">{escape(opening.caption)}</p></div>'
    )


def _input(dial: Dial) -> str:
    label = f"<span>{escape(dial.label)}</span>"
    if dial.kind == "switch":
        inside = f'<input type="checkbox"{" checked" * dial.start}>{label}'
    elif dial.kind in ("slider", "steps"):
        inside = (
            f'{label}<input type="range" max="{len(dial.names) - 1}" value="{dial.start}">'
            f'<span class="explorer-reading" aria-hidden="true">'
            f"{escape(dial.names[dial.start])}</span>"
        )
    else:
        options = (
            f'<option value="{position}"{" selected" * (position == dial.start)}>'
            f"{escape(name)}</option>"
            for position, name in enumerate(dial.names)
        )
        inside = f"{label}<select>{''.join(options)}</select>"
    return f'<label class="explorer-{dial.kind}">{inside}</label>{BUTTONS * (dial.kind == "steps")}'
