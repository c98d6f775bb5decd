"""What readers stored with an earlier release still opens.

Each release's folder holds its notebooks' code cells, and models that it pickled beside their
settings and their answers. Never regenerate these files: they stand for readers' own.
"""

import pickle
from pathlib import Path
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal
from sklearn.base import clone

from mltlib import models
from notebooks import ROOT, code_cells, read
from signposts import uncovered
from tests.book.running import run_cell

RELEASE = Path(__file__).with_name("0.1.0")
STORED = pickle.loads((RELEASE / "models.pickle").read_bytes())


@pytest.mark.parametrize("name", STORED["models"])
def test_a_pickled_model_loads_whole_and_answers_the_same(name):
    stored = STORED["models"][name]
    model = pickle.loads(stored["pickle"])
    assert type(model) is getattr(models, name.partition(",")[0])
    assert_equal({key: model.get_params()[key] for key in stored["settings"]}, stored["settings"])
    for copy in model, pickle.loads(pickle.dumps(model)):
        for method, expected in stored["answers"].items():
            same = assert_allclose if expected.dtype == float else assert_equal
            same(getattr(copy, method)(STORED["queries"]), expected)
    assert np.isfinite(clone(model).fit(STORED["X"], STORED["y"]).score(STORED["X"], STORED["y"]))


@pytest.mark.parametrize("name", ["KernelRidge", "KernelRidge, unfitted"])
def test_an_old_kernel_ridge_is_still_fitted_without_a_bias(name):
    model = pickle.loads(STORED["models"][name]["pickle"]).fit(STORED["X"], STORED["y"])
    assert (model.intercept_, model.alpha_) == (0, 0.3)


def changed_notebooks():
    """The saved notebooks' code, where it is not today's, which nbval runs."""
    with ZipFile(RELEASE / "notebooks.zip") as saved:
        for name in saved.namelist():
            then, now = nbformat.reads(saved.read(name), 4), read(ROOT / name)
            if (code := [cell.source for cell in then.cells]) != [
                uncovered(c.source) for c in code_cells(now)
            ]:
                yield pytest.param(code, id=Path(name).stem)


@pytest.mark.parametrize("code", list(changed_notebooks()))
def test_a_saved_notebook_runs_and_its_solutions_pass(code):
    names = {}
    for source in code:
        shown = repr(run_cell(source, names))
        if "check(solved_" in source:
            assert "✓ Right on all" in shown
        if "check(my_" in source:
            assert shown.startswith("Ready when you are")
