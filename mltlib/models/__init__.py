"""The book's learning algorithms, and scikit-learn estimators that run them.

The modules of this package hold the algorithms, as plain functions that need only NumPy. The
estimators, which need scikit-learn, are loaded when one is first asked for.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "Autoencoder": "encoders",
    "KernelRidge": "rbf",
    "KMeans": "clustering",
    "KNNClassifier": "voters",
    "PCA": "encoders",
    "PretrainedClassifier": "pretrained",
    "RBFClassifier": "rbf",
    "RBFRegressor": "rbf",
    "RBFVoteClassifier": "voters",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.estimators.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
