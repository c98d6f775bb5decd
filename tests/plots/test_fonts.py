import os
import shutil
import subprocess

import pytest

from mltlib.explorers import Choice, Explorer
from mltlib.plots import canvas, legend, show

FONTS = shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"])
pytestmark = [
    pytest.mark.skipif(not FONTS and not os.environ.get("CI"), reason="there is no Chinese font"),
    pytest.mark.filterwarnings("error"),  # Matplotlib warns of each glyph that it lacks.
]


@pytest.mark.parametrize(
    "write",
    [
        lambda ax, words: ax.set_title(words),
        lambda ax, words: ax.set_xlabel(f"{words} $E_1$"),
        lambda ax, words: ax.bar([words], [1]),
        lambda ax, words: (ax.plot([0], label=words), legend(ax)),
    ],
)
def test_traditional_and_simplified_characters_are_drawn_and_are_not_boxes(write):
    pictures = []
    for words in "誤差", "误差":
        write(ax := canvas(), words)
        pictures.append(show(ax, "").image)
    assert pictures[0] != pictures[1]


def test_an_explorer_draws_them_too():
    def draw(ax, fruit):
        ax.set_title(fruit)
        ax.text(0.5, 0.5, fruit)
        return fruit

    explorer = Explorer(canvas(), draw, "", fruit=Choice("fruit", ["pear", "蘋果", "檸檬"]))
    assert explorer.frame((1,)).image != explorer.frame((2,)).image
