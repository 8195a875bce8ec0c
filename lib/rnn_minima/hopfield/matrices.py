"""A reader's sparse matrix, checked."""

from typing import Any

import numpy as np
from scipy import sparse

from .. import checks


def checked_sparse(name: str, matrix: Any) -> sparse.csr_array:
    """A copy of any SciPy sparse matrix, by compressed rows, in float64 and finite.

    SciPy's routines, like our kernels, trust the indices that they are given. So those are checked
    before the conversion, and again after it.
    """
    try:
        rows = _well_formed(sparse.csr_array(_well_formed(matrix.copy())))
    except ValueError as error:
        raise ValueError(
            f"{name} is a malformed sparse matrix (rows and columns count from 0): {error}"
        ) from None
    rows.data = checks.finite_array(f"{name}.data", rows.data)
    return rows


def _well_formed(matrix: Any) -> Any:
    if matrix.format in ("csr", "csc", "bsr"):
        matrix.check_format(full_check=True)
        # SciPy skips this test if the last offset is 0.
        if (np.diff(matrix.indptr) < 0).any():
            raise ValueError("indptr must be a non-decreasing sequence")
    return matrix
