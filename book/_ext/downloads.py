"""A Sphinx extension that puts `mltlib`'s wheel, and a zip of the whole book, on the site."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx

from notebooks import ROOT

NAME = "learning-counted"


def pack(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    folder = Path(app.outdir, "downloads")
    (built,) = WheelBuilder(str(ROOT)).build(
        directory=str(folder), versions=["standard"], clean=True
    )
    wheel = Path(built)
    pins = (ROOT / ".binder/requirements.txt").read_text(encoding="utf-8")
    pages = [Path(app.env.doc2path(page)) for page in sorted(app.env.found_docs)]
    settings = [ROOT / ".jupyter" / name for name in ("jupyter_lab_config.py", "overrides.json")]
    # Most of a notebook is pictures, which a higher level would be slow to shrink no further.
    with ZipFile(folder / f"{NAME}.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(
            f"{NAME}/requirements.txt", pins.replace("--editable .", f"./{wheel.name}")
        )
        archive.write(wheel, f"{NAME}/{wheel.name}")
        for path in *pages, *settings, ROOT / "LICENSE":
            archive.write(path, Path(NAME, path.relative_to(ROOT)))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", pack)
    return {"parallel_read_safe": True}
