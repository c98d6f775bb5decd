"""What an explorer hands to whatever shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from mltlib.plots.figures import encode

State = tuple[int, ...]
"""The position of each dial."""


@dataclass(frozen=True)
class Frame:
    """One picture of an explorer, and the line of text that says what it shows."""

    image: Image.Image
    caption: str

    def webp(self, *, quick: bool = False) -> bytes:
        """The picture as a file. A quick one takes half the time, and twice the space."""
        return encode(self.image, "webp", lossless=True, method=0 if quick else 1, quality=0)


@dataclass(frozen=True)
class Lattice:
    """Where a dragged point may stand, in fractions of the picture from its top left corner."""

    dial: int
    """The dial that moves it across. The next one moves it up."""
    columns: Sequence[float]
    rows: Sequence[float]
