"""The travelling salesman's energy, on a city-by-position matrix of neurons."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from .. import checks
from .network import Network

MOST_IN_NETWORK = 150
"""The most cities in a tour network: n cities need about 4n³ weights."""

_MOST_DENSE = 12


def tour_penalty(distances: ArrayLike) -> float:
    """The default penalty A: a tenth more than the longest distance between two cities.

    Dropping a city from a tour saves two edges and costs 2A, so every tour is a strict local
    minimum.
    """
    return 1.1 * float(abs(_between_cities(distances)).max()) or 1.0


def tour_network(distances: ArrayLike, closed: bool, penalty: float | None = None) -> Network:
    """The network, with a zero diagonal, whose lowest vertices are the shortest tours.

    Neuron ``city * n + position`` is 1 if the city is visited at that position. At a vertex the
    energy is length + A Σ(row sum - 1)² + A Σ(column sum - 1)² - 2nA, so a tour has the energy
    length - 2nA.

    Parameters
    ----------
    distances
        n by n; ``distances[i, j]`` leads from city i to city j. The diagonal is not used.
    closed
        Whether the salesman returns to the first city.
    penalty
        The weight A of the penalty. The default is `tour_penalty`.
    """
    between = _between_cities(distances)
    n = len(between)
    if n > MOST_IN_NETWORK:
        raise ValueError(
            f"a tour network holds at most {MOST_IN_NETWORK} cities, got {n:,}: "
            f"it would need {4 * n**3:,} weights"
        )
    weight = tour_penalty(between) if penalty is None else checks.positive("penalty", penalty)
    same, other = np.eye(n), 1 - np.eye(n)
    follows = np.roll(same, 1, axis=1) if closed else np.eye(n, k=1)
    # x² = x at a vertex, so (sum - 1)² = (products of two different neurons) - sum + 1.
    terms = [(2 * between, follows), (2 * weight * same, other), (2 * weight * other, same)]
    kron = np.kron if n <= _MOST_DENSE else partial(sparse.kron, format="csr")
    W = sum(kron(cities, positions) for cities, positions in terms)
    return Network(W, np.full(n * n, -2 * weight))


def _between_cities(distances: ArrayLike) -> np.ndarray:
    between = checks.finite_array("distances", distances).copy()
    if between.ndim != 2 or not between.shape[0] == between.shape[1] > 0:
        raise ValueError(f"distances must be a square matrix, n by n, got shape {between.shape}")
    np.fill_diagonal(between, 0)
    return between
