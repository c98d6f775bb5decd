"""The page on using your own data, given files as people really save them."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from notebooks import ROOT, code_cells, read
from tests.book.running import run_cell

CELLS = [cell.source for cell in code_cells(read(ROOT / "book/reference/own-data.ipynb"))]
SHEET = 'path = samples / "fruit.csv"'
READING = next(place for place, source in enumerate(CELLS) if SHEET in source)
NOISE = np.random.default_rng(0).normal(size=(300, 2)).round(2)


@pytest.fixture
def names():
    names = {}
    for source in CELLS[:3]:
        run_cell(source, names)
    with names["folder"]:
        yield names


def shown_for(text, names):
    """What the spreadsheet's cells show: its first rows, its classes, a report and a picture."""
    (names["samples"] / "fruit.csv").write_text(text, encoding="utf-8")
    return [run_cell(source, names) for source in CELLS[READING:]]


def noise(labels=(0, 1)):
    """A sheet that is sorted by class, and whose features say nothing about it."""
    return pd.DataFrame(NOISE, columns=["a", "b"]).assign(y=np.repeat(labels, 300 // len(labels)))


@pytest.mark.parametrize(
    "text",
    [
        noise().to_csv(),
        noise().to_csv(index_label="id"),
        noise().reset_index().to_csv(),
        noise().set_axis(np.arange(1000, 1900, 3)).to_csv(index_label="student"),
        noise().set_axis([f"row {n}" for n in range(300)]).to_csv(),
    ],
    ids=["index", "named", "twice", "gaps", "words"],
)
def test_row_numbers_are_no_feature(names, text, capsys):
    shown_for(text, names)
    assert np.array_equal(names["X"], NOISE)
    assert names["model"].score(names["X_test"], names["y_test"]) < 0.65
    assert "Left out the column" in capsys.readouterr().out


@pytest.mark.parametrize("start", ["", "\n", ";;\n\n", "\ufeff \n"])
@pytest.mark.parametrize("separator", ",;\t")
def test_blank_lines_and_commas_in_names_change_nothing(names, start, separator):
    sheet = noise().rename(columns={"a": "mass, g", "b": "width, cm"})
    head, *_ = shown_for(start + sheet.to_csv(index=False, sep=separator), names)
    assert head.header == ["mass, g", "width, cm", "y"]
    assert np.array_equal(names["X"], NOISE)


@pytest.mark.parametrize("row", range(0, 300, 60))
@pytest.mark.parametrize(
    ("column", "cell", "fault"),
    [("y", None, "is blank"), ("a", " ", "is blank"), ("b", "7 g", "holds '7 g'")],
)
def test_a_bad_cell_is_named_wherever_it_is(names, row, column, cell, fault):
    sheet = noise().astype(object)
    sheet.loc[row, column] = cell
    with pytest.raises(ValueError, match=f"example {row + 1}, the column '{column}' {fault}"):
        shown_for(sheet.to_csv(index=False), names)


def test_labels_stay_text(names):
    labels = ["$", "$$", "$$$", "<b>", "US$/CA$", r"\(x\)", "_a", "`b`", "x $a^$", "z"]
    drawn, show = [], names["show"]
    names["show"] = lambda ax, alt: (drawn.extend(ax.figure.legends[0].texts), show(ax, alt))
    _, classes, *_ = shown_for(noise(labels).to_csv(index=False), names)
    html = BeautifulSoup(classes._repr_html_(), "html.parser")
    assert [cell.get_text() for cell in html.select("td:first-child")] == labels
    assert [text.get_text() for text in drawn] == [*labels, "mistake"]
    assert not any(text.get_parse_math() for text in drawn)


def test_many_rows_are_learnt_in_little_memory(names):
    X = np.random.default_rng(0).uniform(-1, 1, (9000, 2))
    y = np.hypot(*X.T) < 0.75
    tracemalloc.start()
    model = names["learn"](X[:8000], y[:8000])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 300e6
    assert model.score(X[8000:], y[8000:]) > 0.97
