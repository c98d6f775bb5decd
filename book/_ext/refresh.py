"""Re-run notebooks and store their outputs: `python book/_ext/refresh.py [notebook ...]`."""

import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import signposts
from mltlib.jupyter import keep_stills
from notebooks import NotebookError, execute, for_each, notebook_paths

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def tidy(notebook: NotebookNode, path: Path) -> None:
    """Fit the notebook for JupyterLab, and drop whatever differs from one run to the next."""
    signposts.put_up(notebook, path)
    keep_stills(notebook)
    notebook.metadata, notebook.nbformat_minor = METADATA, 5
    for number, cell in enumerate(notebook.cells, start=1):
        tags = cell.metadata.get("tags", [])
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": tags} if tags else {}
        # JupyterLab ignores the book's tags, and has its own way to fold a cell.
        if signposts.COVERS.keys() & tags:
            cell.metadata["jupyter"] = {"source_hidden": True}


def refresh(path: Path) -> None:
    notebook = execute(path)
    tidy(notebook, path)
    # Renamed into place, because a neighbour may be reading its title just now.
    draft = path.with_suffix(".draft")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)


if __name__ == "__main__":
    try:
        for_each([Path(name).resolve() for name in sys.argv[1:]] or notebook_paths(), refresh)
    except NotebookError as error:
        sys.exit(str(error))
