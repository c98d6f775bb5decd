"""A pickle finds each class by its module and name, so the names of release 0.1 must answer."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from mltlib import models


def pickled_here(*names: str) -> Callable[[str], Any]:
    """A module's `__getattr__`. A name that is no estimator held a cache, and loads as a blank."""

    def find(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"this module has no attribute {name!r}")
        return getattr(models, name, SimpleNamespace)

    return find
