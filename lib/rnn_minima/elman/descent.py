"""Drive the training kernels: deal trials into lanes, and deal again as they finish."""

from collections.abc import Iterable

import numpy as np
from numba.core.registry import cpu_target

from ..batches import report
from ..lanes import Block, pack
from .batch import Batch, Shared
from .kernels import train_by_pass, train_by_pattern
from .steps import Layers, make_units

# Up to this many weights, a kernel is compiled for the very shape, so that its loops unroll.
_SMALL = 400
# A small network's step is a chain of operations that wait for each other. Two or four vectors side
# by side fill those waits. Each width is compiled anew, which only a sweep of this many trials
# repays, and only while this many are left.
_SWEEP, _MANY = 512, 128
# Nor may a step touch more than this many bytes, which stay in the fastest cache.
_IN_CACHE = 24_000
# About this many vector operations run between two chances to stop.
_ROUND = 100_000_000


def take(batch: Batch, rows: np.ndarray | slice) -> Batch:
    """Some of the trials."""
    return Batch(*(array[rows] for array in batch))


def join(batches: Iterable[Batch]) -> Batch:
    """The trials of several batches, in order."""
    return Batch(*map(np.concatenate, zip(*batches, strict=True)))


def descend(shared: Shared, batch: Batch, limits: np.ndarray) -> tuple[Batch, list[np.ndarray]]:
    """Train each trial to the goal or its limit of passes. Return the result, and their errors."""
    batch = take(batch, np.arange(len(limits)))
    curves: list[list[np.ndarray]] = [[] for _ in limits]
    alive, done = np.arange(len(curves)), 0
    while len(alive):
        cost = -(-len(alive) // 16) * batch.hidden[0].size * batch.inputs.shape[1]
        most = max(1, _ROUND // (cost * (shared.window if shared.per_pattern else 1)))
        # Rounds lengthen, so a finished trial idles for a small share of its own passes.
        epochs = min(max(32, done // 4), most, int(limits[alive].min()) - done)
        wide = len(limits) >= _SWEEP and len(alive) >= _MANY
        after, errors = take_passes(shared, take(batch, alive), epochs, wide=wide)
        for array, trained in zip(batch, after, strict=False):
            array[alive] = trained
        reached = errors < shared.goal
        finished = reached.any(axis=1)
        lengths = np.where(finished, reached.argmax(axis=1) + 1, epochs)
        for trial, curve, length in zip(alive.tolist(), errors, lengths.tolist(), strict=True):
            curves[trial].append(curve[:length])
        done += epochs
        alive = alive[~finished & (limits[alive] > done)]
        report(done / limits.max())
    return batch, [np.concatenate(pieces) for pieces in curves]


def take_passes(
    shared: Shared, batch: Batch, epochs: int, specialise: bool = True, wide: bool = False
) -> tuple[list[np.ndarray], np.ndarray]:
    """One call of a kernel. Return the fields of `batch` that training alters, and the errors."""
    trials, steps, _ = batch.inputs.shape
    dtype = batch.hidden.dtype
    size = batch.hidden[0].size + batch.output[0].size
    width = _vector_bytes(shared, size, batch.hidden.shape[1], wide) // dtype.itemsize
    fixed = int(size <= _SMALL and specialise)

    # The numbers of units are fixed at compile time, and the length of the sequence is not.
    axes = Batch(2, 2, 1, 2, 2, 1, 1, 1)
    blocks = Batch(*(pack(x, dtype, width, n * fixed) for x, n in zip(batch, axes, strict=True)))
    weights = Layers(blocks.hidden, blocks.output)
    errors = Block((len(blocks.hidden), epochs), dtype, width)
    now, delta, spare = (make_units(weights, (), fixed) for _ in range(3))
    if shared.per_pattern:
        past = memory = None
        if shared.window > 1:
            ring = 1 << (shared.window - 1).bit_length()
            past = make_units(weights, (ring,), fixed), make_units(weights, (shared.window,), fixed)
        if shared.varied:
            memory = Block(batch.hidden.shape[1:], dtype, width, 2 * fixed)
        train_by_pattern(blocks, shared, (now, delta, spare), past, memory, errors)
    else:
        train_by_pass(blocks, shared, make_units(weights, (steps + 1,), fixed), delta, errors)
    return [block.unpack(trials) for block in blocks[:5]], errors.unpack(trials)


def _vector_bytes(shared: Shared, size: int, hidden: int, wide: bool) -> int:
    """How wide a vector to use. Only AVX-512 has the registers for more than 64 bytes."""
    _, _, features = cpu_target.target_context.codegen().magic_tuple()
    # The weights, perhaps a second number for each, and the units and deltas of earlier steps.
    touched = size * (1 + shared.varied) + 4 * hidden * (shared.window - 1)
    if wide and shared.per_pattern and "+avx512f" in features:
        for width in (256, 128):
            if touched * width <= _IN_CACHE:
                return width
    return 64 if size <= _SMALL else 32
