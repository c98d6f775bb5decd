"""A Sphinx extension that runs directives written as `<!-- autodoc ... -->`.

JupyterLab hides a comment, where it would show an `eval-rst` block as an error.
"""

import re

from sphinx.application import Sphinx


def uncomment(app: Sphinx, page: str, text: list[str]) -> None:
    text[0] = re.sub(r"(?ms)^<!-- autodoc\n(.*?)^-->", r"```{eval-rst}\n\1```", text[0])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", uncomment)
    return {"parallel_read_safe": True}
