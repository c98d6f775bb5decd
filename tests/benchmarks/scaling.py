"""Time and memory at a classroom size and at ten times that: `python -m tests.benchmarks.scaling`.

Each job takes a size, prepares its input, and returns the work to measure.
"""

import tracemalloc
from functools import partial

import numpy as np

from mltlib import bounds, counting, experiments, models
from mltlib.plots import table
from tests.benchmarks.timing import duration, seconds

LINES = counting.Perceptrons()


def cloud(n, d):
    return np.random.default_rng(0).normal(size=(n, d))


def labelled(n, d):
    X = cloud(n, d)
    return X, np.where(X[:, 0] > 0, 1, -1)


def listing(hypotheses):
    return lambda n: partial(hypotheses.dichotomies, cloud(n, hypotheses.d))


def fitting(model):
    def job(n):
        X, y = labelled(n, 16)
        use = model.predict if hasattr(model, "predict") else model.transform
        return lambda: (model.fit(X, y), use(X))

    return job


def leaving_one_out(model):
    alphas = np.logspace(-4, 1, 50)
    return lambda n: partial(model.leave_one_out_error, *labelled(n, 16), alphas)


# The job, its classroom size N, and the growth that its answer or its method calls for.
JOBS = [
    ("`PositiveRays`", 100, "N²", listing(counting.PositiveRays())),
    ("`DecisionStumps(9)`", 100, "N²", listing(counting.DecisionStumps(9))),
    ("`DiagonalPerceptrons`", 100, "N²", listing(counting.DiagonalPerceptrons())),
    ("`PositiveIntervals`", 20, "N³", listing(counting.PositiveIntervals())),
    ("`SignedIntervals`", 20, "N³", listing(counting.SignedIntervals())),
    ("`IntervalUnions(2)`", 6, "N⁵", listing(counting.IntervalUnions(2))),
    ("`Perceptrons(2)`", 20, "N³", listing(LINES)),
    ("`Perceptrons(3)`", 6, "N⁴", listing(counting.Perceptrons(3))),
    ("`Discs`", 6, "N⁴", listing(counting.Discs())),
    ("`Rectangles`", 6, "N⁵", listing(counting.Rectangles())),
    ("`ConvexSets`", 2, "2ᴺ", listing(counting.ConvexSets())),
    (
        "`shatters`, d = N",
        10,
        "N³",
        lambda n: partial(counting.Perceptrons(n).shatters, cloud(n, n)),
    ),
    ("`search`", 3, "N³", lambda n: partial(LINES.search, n, trials=50)),
    ("`separate`, d = 20", 100, "N", lambda n: partial(counting.separate, *labelled(n, 20))),
    ("`convex_hull`", 100, "N log N", lambda n: partial(counting.convex_hull, cloud(n, 2))),
    ("`union_bound`, M = 2ᴺ", 1000, "N", lambda n: partial(bounds.union_bound, n, 0.1, 2**n)),
    ("`sample_size`, M = 2ᴺ", 1000, "N", lambda n: partial(bounds.sample_size, 0.1, 0.05, 2**n)),
    ("`error_bar`", 1000, "1", lambda n: partial(bounds.error_bar, n, 0.05)),
    (
        "`bounding_function`, k = N/2",
        100,
        "N²",
        lambda n: partial(bounds.bounding_function, n, n // 2),
    ),
    (
        "`bound_table`, N rows",
        100,
        "N",
        lambda n: partial(bounds.bound_table, range(n), 0.1, {"": LINES.growth}),
    ),
    ("`vc_bound`", 1000, "1", lambda n: partial(bounds.vc_bound, n, 0.1, LINES.growth)),
    ("`vc_error_bar`", 1000, "1", lambda n: partial(bounds.vc_error_bar, n, 0.1, LINES.growth)),
    (
        "`vc_sample_size`, ε = 1/N",
        10,
        "log N",
        lambda n: partial(bounds.vc_sample_size, 1 / n, 0.1, LINES.growth),
    ),
    ("`segments`", 50, "N²", lambda n: partial(experiments.segments, np.linspace(0, 1, n))),
    (
        "`bad_sample_probability`",
        20,
        "N²",
        lambda n: partial(experiments.bad_sample_probability, [0.3, 0.31], n, 0.1),
    ),
    (
        "`simulate_worst_gap`",
        100,
        "N log N",
        lambda n: partial(experiments.simulate_worst_gap, n, 0.1, 4000),
    ),
    (
        "`fit_stump`, d = 9",
        1000,
        "N log N",
        lambda n: partial(experiments.fit_stump, *labelled(n, 9)),
    ),
    (
        "`simulate_stumps`",
        12,
        "N log N",
        lambda n: partial(experiments.simulate_stumps, n, 0.15, 2000),
    ),
    ("`Autoencoder`", 1000, "N", fitting(models.Autoencoder(8, epochs=20))),
    (
        "`PretrainedClassifier`",
        1000,
        "N",
        fitting(models.PretrainedClassifier(epochs=20, pretrain_epochs=20)),
    ),
    ("`PCA`", 1000, "N", fitting(models.PCA(8))),
    ("`KMeans`", 1000, "N × rounds", fitting(models.KMeans(8, random_state=0))),
    ("`KNNClassifier`", 1000, "N²", fitting(models.KNNClassifier())),
    ("`RBFVoteClassifier`", 1000, "N²", fitting(models.RBFVoteClassifier())),
    ("`RBFClassifier(50)`", 1000, "N × rounds", fitting(models.RBFClassifier(50, random_state=0))),
    ("`RBFRegressor`, full", 300, "N³", fitting(models.RBFRegressor())),
    ("`KernelRidge`", 300, "N³", fitting(models.KernelRidge())),
    ("`leave_one_out_error`", 200, "N³", leaving_one_out(models.KernelRidge())),
    ("`table`", 100, "N", lambda n: lambda: table({"x": cloud(n, 1)[:, 0]})._repr_html_()),
]


def megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.2f}"


if __name__ == "__main__":
    print(
        "| Job | N | Needs | Time at N | At 10N | MB at N | At 10N |\n|---|--:|---|--:|--:|--:|--:|"
    )
    for name, n, needs, job in JOBS:
        works = job(n), job(10 * n)
        times = [duration(seconds(work, 0.5)) for work in works]
        print(
            "|",
            " | ".join([name, f"{n:,}", needs, *times, *map(megabytes, works)]),
            "|",
            flush=True,
        )
