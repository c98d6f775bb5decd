"""A Sphinx extension that points the Binder and repository buttons at this copy of the book.

The address is `repository.url` in `_config.yml` if that is set, and otherwise the git remote
`origin`. With neither, the pages have no such buttons. The theme can make them too, but it knows
only three hosts, and publishes any token in the address.
"""

import re
import shutil
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

# A remote elsewhere may be private, so it is published only if `repository.url` names it.
PUBLIC_HOSTS = {"github.com", "gitlab.com", "gitee.com", "codeberg.org", "bitbucket.org"}

REMOTE = re.compile(
    r"""(?:(?P<scheme>[\w+]+)://)? (?:.*@)? (?:www\.|ssh\.|altssh\.)? (?P<host>[\w-]+(?:\.[\w-]+)+)
        (?(scheme) (?P<port>:\d+)? / | [:/] )
        (?P<path>[\w.~%-]+(?:/[\w.~%-]+?)+?) (?:\.git)?
        (?:/ | /(?:-|tree|blob)/.*)? (?:[?\#].*)?""",
    re.VERBOSE,
)


def web_address(remote: str) -> str:
    """The web page of a git address, with no credentials in it, or "" if it has none."""
    if not (match := REMOTE.fullmatch(remote.strip())):
        return ""
    scheme = "http" if match["scheme"] == "http" and match["host"] not in PUBLIC_HOSTS else "https"
    port = match["port"] if match["scheme"] in ("http", "https") else None
    return f"{scheme}://{match['host'].lower()}{port or ''}/{match['path']}"


def binder_spec(address: str) -> str:
    """How Binder names the repository at a web address."""
    _, host, path, *_ = urlsplit(address)
    if host == "github.com":
        return f"gh{path}"
    if host == "gitlab.com":
        return f"gl/{quote(path[1:], safe='')}"
    return f"git/{quote(address + '.git', safe='')}"


def _origin(folder: Path) -> str:
    if not (folder / ".git").exists() or not shutil.which("git"):
        return ""
    command = ["git", "remote", "get-url", "origin"]
    address = web_address(
        subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    )
    return address if urlsplit(address).hostname in PUBLIC_HOSTS else ""


def find_repository(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    given, options["repository_url"] = options["repository_url"], ""
    if given and not web_address(given):
        raise ConfigError("repository.url must be an address such as https://github.com/you/book")
    config.html_context.update(
        repository=web_address(given) if given else _origin(Path(app.srcdir)),
        binder=options.pop("launch_buttons")["binderhub_url"].rstrip("/"),
    )


def add_buttons(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    if not (address := context["repository"]):
        return
    buttons = [_button(address, "Source repository", "fab fa-git-alt")]
    if context.get("page_source_suffix") == ".ipynb":
        options = app.config.html_theme_options
        branch = quote(str(options["repository_branch"]), safe="")
        path = quote(Path(options["path_to_docs"], f"{page}.ipynb").as_posix())
        link = f"{context['binder']}/v2/{binder_spec(address)}/{branch}?urlpath=lab/tree/{path}"
        buttons.insert(0, _button(link, "Launch on Binder", "fas fa-rocket"))
    context["header_buttons"][:0] = buttons


def _button(url: str, tooltip: str, icon: str) -> dict[str, str]:
    return {"type": "link", "url": url, "tooltip": tooltip, "icon": icon, "text": ""}


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", find_repository)
    app.connect("html-page-context", add_buttons, priority=900)
    return {"parallel_read_safe": True}
