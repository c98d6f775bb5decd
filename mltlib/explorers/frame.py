"""What an explorer hands to whatever shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont, ImageOps

from mltlib.plots.figures import INK, encode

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

    def still(self) -> Image.Image:
        """The picture, above a line that tells a reader with no kernel how to make it move."""
        band, words = 48, "This is a still. Run All to get its controls."
        image = ImageOps.expand(self.image, (0, 0, 0, band), fill="#eeeeee")
        middle = image.width / 2, image.height - band / 2
        font = ImageFont.truetype(findfont("DejaVu Sans"), band // 2)
        ImageDraw.Draw(image).text(middle, words, INK, font, anchor="mm")
        return image


@dataclass(frozen=True)
class Lattice:
    """Where a dragged point may stand, in fractions of the picture from its top left corner."""

    dial: int
    """The dial that moves it across. The next one moves it up."""
    columns: Sequence[float]
    rows: Sequence[float]
