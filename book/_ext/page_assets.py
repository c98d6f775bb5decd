"""A Sphinx extension that settles which scripts and styles a page loads."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from notebooks import ROOT


def add_pad(app: Sphinx, config: Config) -> None:
    """Live explorers and built ones drag their point with the same script."""
    config.html_static_path.append(str(ROOT / "mltlib" / "explorers" / "pad.js"))


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """Jupyter Book adds Thebe's scripts twice though it is off, and the second copy throws."""
    context["script_files"][:] = [
        script for script in context["script_files"] if "thebe" not in repr(vars(script)).lower()
    ]


def typeset_search(app: Sphinx, page: str, *_: object) -> None:
    """The search's excerpts hold formulas, but Sphinx sees none on its page."""
    app.set_html_assets_policy("always" if page == "search" else "per_page")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", add_pad)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("html-page-context", typeset_search, priority=100)
    app.add_css_file("book.css")
    for script in "pad.js", "explorer.js", "scrolling.js", "printing.js", "drawers.js":
        app.add_js_file(script, loading_method="defer")
    return {"parallel_read_safe": True}
