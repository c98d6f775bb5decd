"""Print every job beside its peer: `python -m tests.benchmarks [name ...]`.

Each `bench_<name>.py` here has a generator `races()`.
"""

import sys
from importlib import import_module
from pathlib import Path

from tests.benchmarks.timing import duration


def main(names):
    print("| Job | Ours | Peer | Peer's time | Ratio |\n|---|--:|---|--:|--:|")
    for name in names:
        for race in import_module(f"tests.benchmarks.bench_{name}").races():
            ratio = race.theirs / race.ours
            shown = f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2f}"
            cells = race.job, duration(race.ours), race.peer, duration(race.theirs), shown
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    main(sys.argv[1:] or [file.stem.removeprefix("bench_") for file in files])
