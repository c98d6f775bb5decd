"""What a notebook says to a reader in JupyterLab, who has no sidebar and sees into folded cells.

`make refresh` writes these into every notebook, and the built pages leave them out.
"""

import os
import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from notebooks import ROOT, code_cells, page_paths, read

TAGS = ["remove-cell", "signpost"]

# JupyterLab shows the first line of a folded cell, which might be an answer.
IMPORTS = "# The imports\n"
COVERS = {
    "hide-input": "# Folded code\n",
    "remove-input": "# Folded code\n",
    "hide-cell": "# The solution's code\n",
}

OPENING = (
    "**Begin with *Run → Run All Cells*.** That wakes the explorers and answer boxes, and lets you "
    "change any cell and run it again. If it stops at `No module named …`, or you see lines of "
    "colons, open the page {running} on the site that this notebook came from. That has the book's "
    "package, `mltlib`, which is not on PyPI."
)
REFERENCE = {
    "Contents": "index.md",
    "Glossary": "reference/glossary.md",
    "Notation": "reference/notation.md",
    "Formula sheet": "reference/formulas.md",
}


def uncovered(source: str) -> str:
    """A cell's code, without the line that covers it."""
    first, _, rest = source.partition("\n")
    return rest.lstrip("\n") if f"{first}\n" in (IMPORTS, *COVERS.values()) else source


def put_up(notebook: NotebookNode, path: Path) -> None:
    """Cover the folded cells, say how to begin, and link to the pages on either side."""
    for place, cell in enumerate(code_cells(notebook)):
        cell.source = uncovered(cell.source)
        for tag in COVERS.keys() & cell.metadata.get("tags", []):
            cell.source = (COVERS[tag] if place else IMPORTS) + cell.source

    def link(words: str, target: Path) -> str:
        return f"[{words}]({Path(os.path.relpath(target, path.parent)).as_posix()})"

    paths = page_paths()
    sides = {"Previous": paths.index(path) - 1, "Next": paths.index(path) + 1}
    neighbours = [
        f"{side}: {link(_title(paths[at]), paths[at])}"
        for side, at in sides.items()
        if 0 < at < len(paths)
    ]
    reference = " · ".join(link(words, ROOT / "book" / to) for words, to in REFERENCE.items())
    running = link("Running the book yourself", ROOT / "book/reference/running.md")
    title, *body = (cell for cell in notebook.cells if cell.metadata.get("tags") != TAGS)
    opening = _signpost(f"> {OPENING.format(running=running)}", ">", f"> {reference}")
    closing = _signpost("***", "", " · ".join(neighbours), "", reference)
    notebook.cells = [title, opening, *body, closing]


def _signpost(*lines: str) -> NotebookNode:
    cell: NotebookNode = new_markdown_cell("\n".join(lines), metadata={"tags": TAGS})
    return cell


def _title(path: Path) -> str:
    text = read(path).cells[0].source if path.suffix == ".ipynb" else path.read_text("utf-8")
    return str(re.findall(r"(?m)^# (.*)", text)[0])
