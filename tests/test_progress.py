import pytest

from mltlib import progress
from mltlib.counting import Rectangles
from mltlib.experiments import bad_sample_probability, simulate_worst_gap
from mltlib.progress import with_progress


@pytest.mark.parametrize(("patience", "shown"), [(-1, True), (60, False)])
def test_a_bar_comes_only_after_a_wait_and_loses_no_step(patience, shown, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", patience)
    assert list(with_progress(iter("abc"), "letters", 3)) == ["a", "b", "c"]
    assert ("3/3" in capsys.readouterr().err) == shown


@pytest.mark.parametrize(
    ("job", "name"),
    [
        (lambda: Rectangles().search(6, trials=5), "search"),
        (lambda: bad_sample_probability([0.3, 0.4], 20, 0.1), "thresholds"),
        (lambda: simulate_worst_gap(1000, 0.1, 500), "samples"),
    ],
)
def test_long_jobs_show_their_progress(job, name, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    job()
    assert name in capsys.readouterr().err
