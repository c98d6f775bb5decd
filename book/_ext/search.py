"""A Sphinx extension that writes the prose of each section, and the glossary, for `search.js`.

Sphinx's own search ranks whole pages, code and all, and knows neither phrases nor Chinese. The
index is a script, because a page opened from a folder may not fetch data.
"""

import json
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from anchors import GLOSSARY, NOTATION, body_rows
from notebooks import pages

# Cells hold code and quizzes, and dropdowns hold solutions.
UNSEARCHED = {"cell", "dropdown"}
BLOCKS = nodes.paragraph, nodes.title, nodes.row


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return rf"\({node.astext()}\)"
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    if isinstance(node, nodes.raw):
        return ""
    return (" · " if isinstance(node, nodes.row) else "").join(map(_text, node.children))


def _passages(parent: nodes.Element) -> Iterator[str]:
    """The paragraphs, titles and table rows that belong to `parent`, and not to a part of it."""
    for node in parent.children:
        if isinstance(node, BLOCKS):
            yield _text(node)
        elif (
            isinstance(node, nodes.Element)
            and not isinstance(node, nodes.section | addnodes.desc | nodes.thead)
            and not UNSEARCHED & {*node["classes"], node.get("design_component")}
        ):
            yield from _passages(node)


def _entry(kind: str, anchor: str, title: str, names: list[str], *text: str) -> dict[str, Any]:
    return {"kind": kind, "anchor": anchor, "title": title, "names": names, "text": text}


def _terms(tree: nodes.document) -> Iterator[dict[str, Any]]:
    for row in body_rows(tree):
        *spellings, meaning = map(_text, row.children)
        names = [spellings[0], *filter(None, re.split(r" \(|\)|、", "、".join(spellings)))]
        entry = _entry("term", row["ids"][0], " · ".join(spellings), names, meaning)
        link = next(row.findall(addnodes.pending_xref))
        yield entry | {"taughtAt": f"{link['reftarget']}.html#{nodes.make_id(link['reftargetid'])}"}


def _symbols(tree: nodes.document) -> Iterator[dict[str, Any]]:
    """Each symbol goes by the names that a keyboard gives it: E_in, lambda and λ."""
    for row in body_rows(tree):
        symbols, *meanings = map(_text, row.children)
        formulas = (math.astext() for math in row[0].findall(nodes.math))
        plain = [re.sub(r"\\(text|math\w+|boldsymbol|var)|\\", "", tex) for tex in formulas]
        names = [*plain, *(unescape(f"&{name};") for name in plain)]
        yield _entry("symbol", row["ids"][0], symbols, names, " · ".join(filter(None, meanings)))


def _parts(tree: nodes.document) -> Iterator[dict[str, Any]]:
    for section in tree.findall(nodes.section):
        heading, *text = _passages(section)
        names = [f"chapter {number}" for number in re.findall(r"^(\d+)\. ", heading)]
        yield _entry("section", section["ids"][0], heading, names, *text)
    for box in tree.findall(nodes.admonition):
        if box["ids"]:
            title, *text = _passages(box)
            name = title.partition(":")[0]
            yield _entry("exercise", box["ids"][0], title, [name, name.split()[-1]], text[0])
    for signature in tree.findall(addnodes.desc_signature):
        for path in signature["ids"][:1]:
            names, summary = [path, signature["fullname"]], list(_passages(signature.parent))[:1]
            yield _entry("code", path, path, names, *summary)


def read_page(app: Sphinx, tree: nodes.document) -> None:
    entries = {GLOSSARY: _terms, NOTATION: _symbols}.get(app.env.docname, _parts)(tree)
    app.env.metadata[app.env.docname]["search"] = list(entries)


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    index = [
        entry | {"page": page, "pageTitle": app.env.titles[page].astext()}
        for page in pages()
        for entry in app.env.metadata[page]["search"]
    ]
    script = f"const searchIndex = {json.dumps(index, ensure_ascii=False)};"
    Path(app.outdir, "_static/search-index.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", read_page, priority=900)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
