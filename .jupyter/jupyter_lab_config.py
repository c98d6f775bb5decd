"""Open JupyterLab on the contents, with Markdown pages rendered. Binder finds this by itself."""

from pathlib import Path

c = get_config()  # noqa: F821
c.LabApp.default_url = "/lab/tree/book/index.md"
c.LabApp.app_settings_dir = str(Path(__file__).resolve().parent)  # For overrides.json.
