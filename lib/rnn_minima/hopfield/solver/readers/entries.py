"""A matrix that a file lists entry by entry, and the problem that it stands for."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...labels import Labels
from ..problems import BinaryProblem
from .text import Text


class Entries(NamedTuple):
    """The `weights` at the places (`low`, `high`) of the upper triangle, in the file's order.

    `lines` gives the line of each entry. It is called only for an error, since it may be slow.
    """

    low: np.ndarray
    high: np.ndarray
    weights: np.ndarray
    labels: Labels
    lines: Callable[[], Text]

    @classmethod
    def between(
        cls, i: np.ndarray, j: np.ndarray, weights: np.ndarray, labels: Labels, lines: Callable
    ) -> "Entries":
        """From places on either side of the diagonal, counted from 0."""
        low, high = (end(i, j).astype(np.int32, copy=False) for end in (np.minimum, np.maximum))
        return cls(low, high, weights, labels, lines)

    @property
    def loops(self) -> int:
        """How many entries are on the diagonal."""
        return int(np.count_nonzero(self.low == self.high))

    def problem(self, form: str, sense: str) -> BinaryProblem:
        """The problem in which each entry counts once. No pair may be listed twice."""
        shape = (len(self.labels),) * 2
        matrix = sparse.coo_array((self.weights, (self.low, self.high)), shape)
        problem = BinaryProblem(form, matrix, None, 0.0, sense, self.labels)
        if problem.weights.nnz < len(self.weights):  # SciPy has added some together
            pairs, text = np.ravel_multi_index((self.low, self.high), shape), self.lines()
            repeated = np.ones(len(pairs), bool)
            repeated[np.unique(pairs, return_index=True)[1]] = False
            earlier = text.numbers[(pairs == pairs[repeated.argmax()]).argmax()]
            cause = f"line {earlier} has this pair too, which could count once or twice"
            text.refuse(repeated, f"{cause}; list it once")
        return problem


def undirected(
    i: np.ndarray, j: np.ndarray, weights: np.ndarray, labels: Labels, lines: Callable[[], Text]
) -> BinaryProblem:
    """The cut of a graph whose edges are each listed once, or all once in each direction."""
    matrix = sparse.csr_array((weights, (i, j)), (len(labels),) * 2)
    if matrix.nnz == len(weights) and not (matrix != matrix.T).nnz:
        return BinaryProblem("cut", sparse.triu(matrix), None, 0.0, "max", labels)
    return Entries.between(i, j, weights, labels, lines).problem("cut", "max")
