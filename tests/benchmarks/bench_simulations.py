"""The stump experiment against a loop that uses NumPy well, but on one trial at a time."""

from functools import partial

import numpy as np

from mltlib.experiments import simulate_stumps

from .timing import race

PEER = "a NumPy loop over the trials"


def stump_loop(n, noise, trials):
    random, signs = np.random.default_rng(0), np.repeat([+1, -1], n)
    errors = np.empty((trials, 4))

    def e_out(s, theta):
        return 0.5 + s * (0.5 - noise) * (abs(theta) - 1)

    for trial in range(trials):
        x = np.sort(random.uniform(-1, 1, n))
        y = np.where((x > 0) != (random.random(n) < noise), +1, -1)
        thetas = np.concatenate([[-1], (x[:-1] + x[1:]) / 2])
        facing_right = np.count_nonzero(y < 0) + y.cumsum() - y
        mistakes = np.concatenate([facing_right, n - facing_right])
        best = np.lexsort((np.concatenate([thetas, -thetas]), mistakes))[0]
        s, theta = 1 if random.random() < 0.5 else -1, random.uniform(-1, 1)
        errors[trial] = (
            mistakes[best] / n,
            e_out(signs[best], thetas[best % n]),
            np.count_nonzero((x > theta) != (y == s)) / n,
            e_out(s, theta),
        )
    return errors


def races():
    job = "Stump experiment, N = 12, 2,000 trials"
    ours, theirs = (partial(run, 12, 0.15, 2000) for run in (simulate_stumps, stump_loop))
    yield race(job, ours, PEER, theirs)
