"""Handwritten digits, split the same way in every chapter.

The 1,797 pictures ship with scikit-learn. They are the test set of Alpaydin and Kaynak's *Optical
Recognition of Handwritten Digits* (UCI). A row holds 8 × 8 pixels, each from 0 (blank) to 16.
"""

from typing import NamedTuple

from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from mltlib.arguments import Floats, Ints


class Split(NamedTuple):
    """Examples to learn from, and examples held out from learning, both in shuffled order."""

    X_train: Floats
    X_test: Floats
    y_train: Ints
    y_test: Ints


def digits() -> Split:
    """1,347 training digits and 450 test digits, with the ten classes in the same shares in both.

    >>> X_train, X_test, y_train, y_test = digits()
    >>> X_train.shape, X_test.shape
    ((1347, 64), (450, 64))
    """
    return _hold_out(450, *load_digits(return_X_y=True))


def validation_digits() -> Split:
    """The training digits split again: 1,000 to fit candidates on, and 347 to choose among them.

    No test digit is in either part, so the choice leaves the test set unseen.

    >>> X_fit, X_val, y_fit, y_val = validation_digits()
    >>> X_fit.shape, X_val.shape
    ((1000, 64), (347, 64))
    """
    X_train, _, y_train, _ = digits()
    return _hold_out(347, X_train, y_train)


def _hold_out(n: int, X: Floats, y: Ints) -> Split:
    return Split(*train_test_split(X, y, test_size=n, stratify=y, random_state=0))
