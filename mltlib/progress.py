"""Show that a long job is getting on, and keep quiet about a short one."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

Step = TypeVar("Step")

#: Seconds before a progress bar appears.
PATIENCE = 3.0


def with_progress(
    steps: Iterable[Step], name: str, total: int | None = None, *, at_once: bool = False
) -> Iterator[Step]:
    """The steps, with a bar once they have taken a few seconds, wherever tqdm is installed."""
    remaining, done, deadline = iter(steps), 0, monotonic() + PATIENCE
    if not at_once:
        for step in remaining:
            yield step
            done += 1
            if done != total and monotonic() > deadline:
                break
        else:
            return
    try:
        from tqdm import tqdm
    except ImportError:
        yield from remaining
    else:
        yield from tqdm(remaining, name, total, initial=done)
