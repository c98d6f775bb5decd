"""RBF networks, kernel ridge, k-means and k-NN against scikit-learn and SciPy."""

import numpy as np
from scipy.interpolate import RBFInterpolator
from sklearn import cluster, kernel_ridge, linear_model, neighbors
from sklearn.datasets import load_digits, make_blobs
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from mltlib.models import KernelRidge, KMeans, KNNClassifier, RBFClassifier, RBFRegressor
from mltlib.models.hyperparameters import ALPHAS
from tests.benchmarks.timing import clock_seconds, race, seconds


def wave(n, d):
    """n noisy examples of a smooth function, and n queries."""
    rng = np.random.default_rng(0)
    X, queries = rng.normal(size=(2, n, d))
    return X, np.sin(X.sum(axis=1)) + 0.1 * rng.normal(size=n), queries


def blobs(n, d, k):
    """k clusters that overlap."""
    return make_blobs(n, d, centers=k, cluster_std=6, random_state=0)


def fit_predict(model, X, y, queries):
    return lambda: model.fit(X, y).predict(queries)


def kernel_ridge_race(n, d, timer=seconds):
    X, y, queries = data = wave(n, d)
    job, gamma, alpha = f"Kernel ridge at a given λ, {n:,} × {d}", 1 / d, 0.1
    ours = fit_predict(KernelRidge(gamma, alpha, fit_intercept=False), *data)
    options = {"kernel": "gaussian", "epsilon": gamma**0.5, "smoothing": alpha, "degree": -1}
    peers = {
        "RBFInterpolator": lambda: RBFInterpolator(X, y, **options)(queries),
        "scikit-learn KernelRidge": fit_predict(
            kernel_ridge.KernelRidge(alpha, kernel="rbf", gamma=gamma), *data
        ),
    }
    job += ", all cores" * (timer is clock_seconds)
    results = [race(job, ours, name, peer, timer) for name, peer in peers.items()]
    return min(results, key=lambda result: result.theirs)


def network_race(name, X, y, n_centers):
    """k-means is luckier from some starts than from others, so it gets several."""
    seeds = range(5)
    models = [RBFClassifier(n_centers, alpha=0.01, random_state=seed) for seed in seeds]
    gamma, alpha = models[0].fit(X, y).gamma_, models[0].alpha

    def pipeline(seed):
        bumps = FunctionTransformer(lambda distances: np.exp(-gamma * distances**2))
        features = [cluster.KMeans(n_centers, random_state=seed), bumps]
        return make_pipeline(*features, linear_model.RidgeClassifier(alpha))

    pipelines = [pipeline(seed) for seed in seeds]
    centres = f"{n_centers} centres, {len(seeds)} seeds"
    return race(
        f"RBF network, {centres}, {name}",
        lambda: [model.fit(X, y).predict(X) for model in models],
        "scikit-learn pipeline",
        lambda: [model.fit(X, y).predict(X) for model in pipelines],
    )


def choice_race(n, d):
    X, y, _ = wave(n, d)
    return race(
        f"Full RBF network, λ by leave-one-out, {n:,} × {d}",
        lambda: RBFRegressor(gamma=0.1).fit(X, y),
        "RidgeCV",
        lambda: linear_model.RidgeCV(ALPHAS).fit(rbf_kernel(X, X, 0.1), y),
    )


def kmeans_race(name, X, k):
    """From one start to the same fixed point."""
    ours, theirs = KMeans(k, init=X[:k]), cluster.KMeans(k, init=X[:k], tol=0, max_iter=3000)
    job = f"k-means, k = {k}, {name}"
    return race(job, lambda: ours.fit(X), "scikit-learn", lambda: theirs.fit(X))


def neighbours_race(name, X, y, k):
    data = X[::2], y[::2], X[1::2]
    ours = fit_predict(KNNClassifier(k), *data)
    theirs = fit_predict(neighbors.KNeighborsClassifier(k), *data)
    return race(f"{k}-NN, half predicts half, {name}", ours, "scikit-learn", theirs)


def races():
    digits = load_digits(return_X_y=True)
    yield kernel_ridge_race(500, 2)
    yield kernel_ridge_race(4000, 16, timer=clock_seconds)
    yield choice_race(2000, 8)
    yield network_race("digits", *digits, 100)
    yield kmeans_race("digits", digits[0], 10)
    yield kmeans_race("blobs 100,000 × 16", blobs(100_000, 16, 10)[0], 10)
    yield neighbours_race("digits", *digits, 5)
    yield neighbours_race("blobs 20,000 × 2", *blobs(20_000, 2, 4), 5)
    yield neighbours_race("blobs 10,000 × 256", *blobs(10_000, 256, 10), 1)
