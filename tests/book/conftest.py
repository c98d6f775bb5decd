import pytest

from notebooks import ROOT, notebook_paths, read


@pytest.fixture(params=notebook_paths(), ids=lambda path: path.relative_to(ROOT).as_posix())
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return read(path)
