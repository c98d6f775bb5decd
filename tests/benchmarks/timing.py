"""Time one job side by side with its peer."""

import time
from dataclasses import dataclass

from threadpoolctl import threadpool_limits


@dataclass(frozen=True)
class Race:
    """Seconds for `job`, ours and the peer's."""

    job: str
    ours: float
    peer: str
    theirs: float


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def seconds(work, budget=1.0):
    """The least processor time of `work()` on one thread, over about `budget` seconds of runs."""
    times = []
    with threadpool_limits(1):
        while sum(times) < budget and len(times) < 500:
            start = time.process_time()
            work()
            times.append(time.process_time() - start)
    return min(times)


def clock_seconds(work, budget=1.0):
    """The mean time of `work()` by the clock, on all the cores: the wait that a reader meets."""
    time.sleep(0.2)  # Threads that the last job left spinning must not slow this one.
    runs, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < budget:
        work()
        runs += 1
    return spent / runs


def race(job, ours, peer, theirs, timer=seconds):
    """Time two callables in turns, so that a busy spell on the machine slows both."""
    rounds = [(timer(ours, 0.3), timer(theirs, 0.3)) for _ in range(3)]
    our_times, their_times = zip(*rounds, strict=True)
    return Race(job, min(our_times), peer, min(their_times))
