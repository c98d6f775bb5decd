"""The numerical work that the algorithms stand on: quick, accurate, and sparing of memory."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import numpy as np
from numpy.linalg import LinAlgError
from numpy.typing import ArrayLike

from mltlib.arguments import Floats, Function, Ints, as_matrix

MAX_CONDITION = 1e12
"""A matrix worse conditioned than this leaves under four good digits, and counts as singular."""


class SingularError(LinAlgError):
    """The weights are not determined in floating point, so any answer would be rounding noise."""

    def __str__(self) -> str:
        return (
            f"With alpha={self.args[0]:g} the matrix Z is singular in floating point (condition "
            f"number above {MAX_CONDITION:.0e}). Either points repeat, or the Gaussians are so "
            "wide that its columns are nearly alike, or the examples are too few or too far off "
            "to fix every weight. Raise alpha (try 1e-6), change gamma (larger is narrower), "
            "drop repeated points or use fewer centres."
        )


def in_blocks(of: str, against: str) -> Callable[[Function], Function]:
    """Check two arguments that hold points, and hand over the first a block of rows at a time.

    The table of distances between them is then never held whole.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)

        @wraps(function)
        def blockwise(*arguments: Any, **named: Any) -> Any:
            given = signature.bind(*arguments, **named).arguments
            rows = as_matrix(given[of], of)
            others = given[against] = as_matrix(given[against], against)
            # Small blocks stay in the cache, but many dimensions need tall ones to multiply well.
            size = max(2**16 // len(others), min(32 + 4 * rows.shape[1], 512))
            first = function(**given | {of: rows[:size]})
            result = np.empty((len(rows), *first.shape[1:]), first.dtype)
            result[:size] = first
            for start in range(size, len(rows), size):
                result[start : start + size] = function(**given | {of: rows[start : start + size]})
            return result

        return cast(Function, blockwise)

    return decorate


def squared_distances(A: ArrayLike, B: ArrayLike) -> Floats:
    """The table of ‖a − b‖², with a row for each point of A and a column for each point of B.

    Expanding it into ‖a‖² − 2a·b + ‖b‖² makes the table one matrix product, but the terms cancel
    when a and b are much nearer to each other than to the origin. So the origin is moved among
    the points, and the few entries that still cancel are worked out directly.

    >>> squared_distances([[1e8, 0]], [[1e8, 0], [1e8 + 3, 4]])
    array([[ 0., 25.]])
    """
    A, B = np.asarray(A, dtype=float), np.asarray(B, dtype=float)
    if A.shape[1] != B.shape[1]:
        raise ValueError(f"Points with {A.shape[1]} and {B.shape[1]} features have no distance.")
    if A.size * len(B) <= 4096:  # The definition is quicker on a small table, and keeps every tie.
        gaps = A[:, None] - B
        direct: Floats = np.einsum("nmd,nmd->nm", gaps, gaps)
        if 1e-300 < direct.max() < 1e300:
            return direct
    # A median that is one of the data's own values keeps whole numbers whole, and their ties tied.
    sample = np.sort(B[:: 1 + len(B) // 8], axis=0)
    a, b = A - sample[len(sample) // 2], B - sample[len(sample) // 2]
    a_squares, b_squares = np.einsum("nd,nd->n", a, a), np.einsum("nd,nd->n", b, b)
    if not max(a_squares.max(), b_squares.max()) < 1e300:
        raise ValueError("The points must be within 1e150 of one another.")
    if b_squares.max() < 1e-300 and b.any():
        raise ValueError("The points are under 1e-150 apart, too close to square.")
    a = np.column_stack([-2 * a, a_squares, np.ones(len(a))])
    table: Floats = a @ np.column_stack([b, np.ones(len(b)), b_squares]).T

    cancelled = np.flatnonzero(table < 1e-4 * a_squares[:, None])
    for start in range(0, len(cancelled), 4096):
        rows, columns = np.divmod(cancelled[start : start + 4096], len(B))
        gaps = A[rows] - B[columns]
        table[rows, columns] = np.einsum("nd,nd->n", gaps, gaps)
    return table


def smallest(table: Floats, k: int) -> Ints:
    """The columns of each row's k smallest entries, earlier ones winning ties. Spoils `table`."""
    rows, found = np.arange(len(table)), np.empty((len(table), k), dtype=int)
    if k <= 10:  # a few passes of argmin are quicker than one of partition
        for place in range(k):
            found[:, place] = table.argmin(axis=1)
            table[rows, found[:, place]] = np.inf
        return found
    cutoffs = np.partition(table, k - 1)[:, [k - 1]]
    owners, columns = np.divmod(np.flatnonzero(table <= cutoffs), table.shape[1])
    order = np.argsort(2 * owners + (table[owners, columns] == cutoffs[owners, 0]), kind="stable")
    return np.asarray(columns[order[np.searchsorted(owners, rows)[:, None] + np.arange(k)]])


def distinct_rows(X: Floats) -> tuple[Floats, Ints]:
    """The distinct rows, in an order that ignores that of X, and where each row of X is in them."""
    # Sorting along one skew direction is far quicker than sorting whole rows.
    shadows = np.einsum("nd,d->n", X - np.median(X, axis=0), np.sin(1 + np.arange(X.shape[1])))
    _, firsts, places = np.unique(shadows, return_index=True, return_inverse=True)
    return X[firsts], places


def first_distinct(X: Floats, k: int) -> Floats:
    """The first k distinct rows of X."""
    places: dict[bytes, int] = {}
    for n, x in enumerate(X):
        places[(x + 0.0).tobytes()] = n  # adding 0 turns −0 into 0
        if len(places) == k:
            return X[list(places.values())]
    raise ValueError(
        f"Cannot place {k} centres: X has only {len(places)} distinct points (n_samples={len(X)}). "
        "Ask for fewer with n_clusters or n_centers."
    )


def solve_shifted(A: Floats, alpha: float, y: Floats) -> Floats:
    """(A + λI)⁻¹y for a positive semi-definite A. It reads the upper triangle, and spoils it.

    This is a Cholesky factorisation, a block at a time. NumPy's own solver would take twice the
    time and a second copy of A, and the algorithms must run where SciPy does not.
    """
    n = len(A)
    A.flat[:: n + 1] += alpha
    # Where λ is too small to vouch for the result, random vectors reveal the smallest eigenvalue.
    doubtful = alpha * MAX_CONDITION < A.trace()
    size = max(abs(A[row, row:]).sum() for row in range(n)) if doubtful else 0  # about the largest
    probes = np.random.default_rng(0).normal(size=(n, 8 * doubtful))
    # Multiplying by an inverse is quicker, and costs digits that a doubtful matrix cannot spare.
    divide: Callable[..., Any] = np.linalg.solve if doubtful else np.matmul
    x, step, solved = np.column_stack([probes, y]), int(1.5 * n**0.5), []
    for start in range(0, n, step):
        block = slice(start, start + step)
        above = A[:start, block].T
        A[block, start:] -= above @ A[:start, start:]
        try:
            L = np.linalg.cholesky(A[block, block].T)
        except LinAlgError:
            raise SingularError(alpha) from None
        factor = L if doubtful else np.linalg.inv(L)
        A[block, start:] = divide(factor, A[block, start:])
        x[block] = divide(factor, x[block] - above @ x[:start])
        solved.append((block, factor))
    for block, factor in reversed(solved):
        x[block] = divide(factor.T, x[block] - A[block, block.stop :] @ x[block.stop :])
    stretched, solution = np.hsplit(x, [probes.shape[1]])
    if size * np.linalg.norm(stretched) > MAX_CONDITION * 8**0.5:
        raise SingularError(alpha)
    return solution.reshape(y.shape)


def solve_ridge(Z: Floats, y: Floats, alpha: float, removed: Floats) -> Floats:
    """(ZᵀZ + λI)⁻¹Zᵀy. Taking the row `removed` from each row of Z left its rounding behind."""
    size = float(np.sqrt(np.linalg.norm(Z) ** 2 + len(Z) * removed @ removed))
    if alpha > size**2 / MAX_CONDITION:
        return solve_shifted(Z.T @ Z, alpha, Z.T @ y)
    # The rounding of ZᵀZ would swallow so small a λ, so work from Z itself.
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    require_regular(s, size, alpha, determined=Z.shape[1] <= len(Z))
    return np.asarray((Vt.T * (s / (s**2 + alpha))) @ (U.T @ y))


def require_regular(s: Floats, size: float, alpha: float, determined: bool) -> None:
    """Refuse a λ too small to lift the singular values s clear of rounding in a Z of this size."""
    least = np.abs(s).min() if determined else 0
    if np.sqrt(least**2 + alpha) * MAX_CONDITION <= size:
        raise SingularError(alpha)
