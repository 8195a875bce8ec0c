"""The local search that finishes a closed tour: iterated 3-opt, right for one-way distances too.

A move is seen from one city, the *head*, looking ahead or behind. It takes the two stretches that
come next, at steps 1 to p and p + 1 to q, and may reverse either and let them change places.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....lanes import inline, kernel

_NEIGHBOURS, _NEW_DIRECTIONS = 11, 4
_KICK_SPANS = np.array([12, 25, 50, 100])  # in cities; each kick draws one
_KICKS_PER_SLICE = 100
_WORK_PER_TRIAL, _MOST_WORK_PER_KICK = 30, 50_000
_ROUNDING = 1e-13


class Ways(NamedTuple):
    """The distances, and each city's nearest: ``near[0]`` to go to, ``near[1]`` to come from."""

    distances: np.ndarray
    near: np.ndarray
    symmetric: bool


class Tour(NamedTuple):
    """The `cities` in order, the `place` of each, and the room that a search needs.

    ``turning[i]`` is what it would add to travel the first i legs backwards, and one last entry
    bounds its rounding error. The first cities of `queue` are those whose legs have changed, which
    `queued` marks. `work` counts the effort so far, in about nanoseconds.
    """

    cities: np.ndarray
    place: np.ndarray
    turning: np.ndarray
    queue: np.ndarray
    queued: np.ndarray
    spare: np.ndarray
    work: np.ndarray


class Finisher:
    """Shortens closed tours by 2-opt and 3-opt moves that link cities to near ones."""

    def __init__(self, distances: np.ndarray) -> None:
        symmetric = np.array_equal(distances, distances.T)
        ahead = _nearest(distances)
        near = np.array([ahead, ahead if symmetric else _nearest(distances.T)])
        self._ways = Ways(np.ascontiguousarray(distances), near, symmetric)

    def __call__(self, cities: np.ndarray) -> np.ndarray:
        """The tour, shortened until no move helps."""
        tour = _tour(cities)
        while _descend_from_all(self._ways, tour):
            pass
        return tour.cities

    def kick(
        self,
        cities: np.ndarray,
        kicks: int,
        random: np.random.Generator,
        expired: Callable[[], bool],
    ) -> np.ndarray:
        """Kick a finished tour and finish it again, many times, keeping what is no longer.

        A kick is a double bridge: it puts three neighbouring stretches in the opposite order, which
        no one move undoes.
        """
        best, tour = cities.copy(), _tour(cities)
        # Where repairs are dear, as without a map or with one-way distances, fewer are made.
        most_work = kicks * _MOST_WORK_PER_KICK
        while kicks > 0 and tour.work[0] < most_work and not expired():
            count = min(kicks, _KICKS_PER_SLICE)
            _kick(self._ways, tour, best, self._cuts(best, count, random))
            kicks -= count
        return best

    def _cuts(self, cities: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
        """For each kick, the rising places of the four legs that it cuts. They may run past n."""
        n = len(cities)
        spans = np.minimum(random.choice(_KICK_SPANS, (count, 1)), n)
        close = np.sort(random.random((count, 4)) * (spans - 3)).astype(np.int64) + np.arange(4)
        cuts = (close - close[:, :1]) + random.integers(n, size=(count, 1))
        # Some kicks cut long legs anywhere, which changes the order of whole clusters.
        legs = self._ways.distances[cities, np.roll(cities, -1)]
        reach = (legs - legs.min()).cumsum()
        far = np.sort(reach.searchsorted(reach[-1] * random.random((count // 8, 4))))
        far = far[(np.diff(far) > 0).all(axis=1)]
        cuts[: len(far)] = far
        return cuts


def _nearest(distances: np.ndarray) -> np.ndarray:
    """Each city's candidates for a new link, nearest first.

    Within a cluster the nearest cities offer no way out. So the last few give way, where they can,
    to the nearest in a new direction: one that no earlier candidate is closer to.
    """
    n = len(distances)
    away, count = distances + np.diag(np.full(n, np.inf)), min(_NEIGHBOURS, n - 1)

    def in_order(near: np.ndarray) -> np.ndarray:
        lengths = np.take_along_axis(distances, near, 1)
        return np.take_along_axis(near, lengths.argsort(kind="stable"), 1)

    near = in_order(away.argpartition(count - 1)[:, :count])
    if n > _NEIGHBOURS + 1:
        for column in range(count):
            if column >= _NEIGHBOURS - _NEW_DIRECTIONS:
                near[:, column] = np.where(away.min(1) < np.inf, away.argmin(1), near[:, column])
            np.putmask(away, distances[near[:, column]] <= distances, np.inf)
    return in_order(near)


def _tour(cities: np.ndarray) -> Tour:
    n = len(cities)
    place, queue, queued, spare = np.zeros((4, n), np.int64)
    return Tour(cities.astype(np.int64), place, np.zeros(n + 2), queue, queued, spare, np.zeros(1))


@kernel
def _descend_from_all(ways: Ways, tour: Tour) -> bool:
    _index(ways, tour)
    for i, city in enumerate(tour.cities):
        _enqueue(tour, city, i)
    return _descend(ways, tour, len(tour.cities))


@kernel
def _kick(ways: Ways, tour: Tour, best: np.ndarray, cuts: np.ndarray) -> None:
    n, shortest = len(best), _length(ways.distances, best)
    for kick in range(len(cuts)):
        head = cuts[kick, 0]
        p, q, r = cuts[kick, 1] - head, cuts[kick, 2] - head, cuts[kick, 3] - head
        # Counted from the head, the stretches end at p, q and r. A B C becomes C B A.
        for i in range(n):
            tour.cities[i] = best[i]
        at = head
        for low, high in ((q, r), (p, q), (0, p)):
            for step in range(low, high):
                at = _wrapped(at + 1, n)
                tour.cities[at] = best[_wrapped(head + 1 + step, n)]
        _index(ways, tour)
        waiting = 0
        for step in (0, p, q, r):
            waiting = _enqueue(tour, best[_wrapped(head + step, n)], waiting)
            waiting = _enqueue(tour, best[_wrapped(head + step + 1, n)], waiting)
        _descend(ways, tour, waiting)
        length = _length(ways.distances, tour.cities)
        if length <= shortest + _ROUNDING * abs(shortest):
            shortest = min(length, shortest)
            for i in range(n):
                best[i] = tour.cities[i]


@inline
def _descend(ways: Ways, tour: Tour, waiting: int) -> bool:
    """Make moves from the `waiting` cities of the queue until it is empty. Was there any?"""
    moved = False
    while waiting:
        waiting -= 1
        head = tour.queue[waiting]
        tour.queued[head] = 0
        for direction in (1, -1):
            move = _find_move(ways, tour, head, direction)
            if move[0]:
                waiting, moved = _move(ways, tour, head, direction, move, waiting), True
                break
    return moved


@inline
def _find_move(ways: Ways, tour: Tour, head: int, direction: int) -> tuple:
    """The first move that gains, as (p, q, swap, reverse first, reverse second). p is 0 if none.

    Each new link goes to a near city, and only while the links so far have gained.
    """
    n, near = len(tour.cities), ways.near[(1 - direction) // 2]
    first = _at(tour, head, direction, 1)
    for city in near[head]:
        gain = _leg(ways, direction, head, first) - _leg(ways, direction, head, city)
        if gain <= 0:
            break
        j = _steps(tour, head, direction, city)
        move = (j, j, False, True, False)
        if _gains(ways, tour, head, direction, move):
            return move
        # The new link cuts `city` from the one before it, or from the one after it.
        for side in (-1, 1):
            loose = _at(tour, head, direction, j + side)
            cut = _leg(ways, -side * direction, loose, city)
            for other in near[loose]:
                if gain + cut <= _leg(ways, direction, loose, other):
                    break
                k = _steps(tour, head, direction, other) or n
                if side == -1 and k > j:
                    move = (j - 1, k - 1, True, False, False)
                    if _gains(ways, tour, head, direction, move):
                        return move
                if side == -1 and j < k < n:
                    move = (j - 1, k, True, True, False)
                elif side == 1 and k < j:
                    move = (k, j, True, False, True)
                elif side == 1 and k > j + 2:
                    move = (j, k - 1, False, True, True)
                else:
                    continue
                if _gains(ways, tour, head, direction, move):
                    return move
    return 0, 0, False, False, False


@inline
def _gains(ways: Ways, tour: Tour, head: int, direction: int, move: tuple) -> bool:
    """Whether a move shortens the tour by more than rounding could."""
    tour.work[0] += _WORK_PER_TRIAL
    p, q, swap, reverse_first, reverse_second = move
    a, b = _at(tour, head, direction, 1), _at(tour, head, direction, p)
    c, d = _at(tour, head, direction, p + 1), _at(tour, head, direction, q)
    tail = _at(tour, head, direction, q + 1)
    old = _links(ways, direction, head, a, b, c, d, tail, p < q)
    turning = 0.0
    if reverse_first:
        turning += _turning(ways, tour, direction, a, b)
        a, b = b, a
    if reverse_second:
        turning += _turning(ways, tour, direction, c, d)
        c, d = d, c
    if swap:
        a, b, c, d = c, d, a, b
    new = _links(ways, direction, head, a, b, c, d, tail, p < q)
    return old[0] - new[0] - turning > _ROUNDING * (old[1] + new[1])


@inline
def _links(
    ways: Ways, direction: int, head: int, a: int, b: int, c: int, d: int, tail: int, both: bool
) -> tuple[float, float]:
    """The total length, and size, of the legs that join stretches a-b and c-d to the rest."""
    enter = _leg(ways, direction, head, a)
    between = _leg(ways, direction, b, c) if both else 0.0
    leave = _leg(ways, direction, d if both else b, tail)
    return enter + between + leave, abs(enter) + abs(between) + abs(leave)


@inline
def _turning(ways: Ways, tour: Tour, direction: int, a: int, b: int) -> float:
    """At least what it adds to travel the stretch from a to b the other way."""
    if ways.symmetric:
        return 0.0
    start, end = (
        (tour.place[a], tour.place[b]) if direction == 1 else (tour.place[b], tour.place[a])
    )
    round_the_end = tour.turning[-2] if end < start else 0.0
    return tour.turning[end] - tour.turning[start] + round_the_end + tour.turning[-1]


@inline
def _move(ways: Ways, tour: Tour, head: int, direction: int, move: tuple, waiting: int) -> int:
    """Make a move, queue the cities at its ends, and return how many are then `waiting`."""
    p, q, swap, reverse_first, reverse_second = move
    for step in (0, 1, p, p + 1, q, q + 1):
        waiting = _enqueue(tour, _at(tour, head, direction, step), waiting)
    n, start, count = len(tour.cities), tour.place[head], 0
    # A stretch is (its first step, its last step, whether it is reversed). In the new tour `one`
    # and `two` follow `kept`, which stays where it is, and so had best be the longest.
    kept, one, two = (q + 1, n, False), (1, p, reverse_first), (p + 1, q, reverse_second)
    if swap:
        one, two = two, one
    for _ in range(2):
        if ways.symmetric and kept[1] - kept[0] < max(one[1] - one[0], two[1] - two[0]):
            kept, one, two = one, two, kept
    mirrored = kept[2]
    for low, high, reverse in (two, one) if mirrored else (one, two):
        for step in range(low, high + 1):
            taken = step if reverse == mirrored else low + high - step
            tour.spare[count] = tour.cities[_wrapped(start + direction * taken, n)]
            count += 1
    at = _wrapped(start + direction * kept[1], n)
    for i in range(count):
        at = _wrapped(at + direction, n)
        tour.cities[at], tour.place[tour.spare[i]] = tour.spare[i], at
    tour.work[0] += 2 * count
    if not ways.symmetric:
        _index(ways, tour)
        tour.work[0] += 4 * n
    return waiting


@inline
def _enqueue(tour: Tour, city: int, waiting: int) -> int:
    if tour.queued[city]:
        return waiting
    tour.queue[waiting], tour.queued[city] = city, 1
    return waiting + 1


@inline
def _index(ways: Ways, tour: Tour) -> None:
    n, d, sizes = len(tour.cities), ways.distances, 0.0
    for i, city in enumerate(tour.cities):
        tour.place[city] = i
        if not ways.symmetric:
            after = tour.cities[_wrapped(i + 1, n)]
            tour.turning[i + 1] = tour.turning[i] + (d[after, city] - d[city, after])
            sizes += abs(tour.turning[i + 1])
    tour.turning[-1] = 1e-15 * sizes


@inline
def _length(distances: np.ndarray, cities: np.ndarray) -> float:
    total = 0.0
    for i in range(len(cities)):
        total += distances[cities[i - 1], cities[i]]
    return total


@inline
def _leg(ways: Ways, direction: int, a: int, b: int) -> float:
    return ways.distances[a, b] if direction == 1 or ways.symmetric else ways.distances[b, a]


@inline
def _at(tour: Tour, head: int, direction: int, steps: int) -> int:
    return tour.cities[_wrapped(tour.place[head] + direction * steps, len(tour.cities))]


@inline
def _steps(tour: Tour, head: int, direction: int, city: int) -> int:
    return _wrapped(direction * (tour.place[city] - tour.place[head]), len(tour.cities))


@inline
def _wrapped(index: int, n: int) -> int:
    return index + n if index < 0 else index - n if index >= n else index
