"""The most arithmetic that one core can do, measured with chains of multiply-adds."""

import time
from functools import cache

import numpy as np
from numpy.typing import DTypeLike

from rnn_minima.lanes import Block, kernel, scratch

_STEPS = 2_000_000


@kernel
def _multiply_add(values: Block, work: tuple[Block], steps: int) -> None:
    (chains,) = scratch(work)
    factor, term = values[0], values[1]
    for i in range(len(chains)):
        chains[i] = values[i + 2]
    for _ in range(steps):
        for i in range(len(chains)):
            chains[i] = chains[i] * factor + term
    for i in range(len(chains)):
        values[i + 2] = chains[i]


@cache
def peak_flops(dtype: DTypeLike = "float32") -> float:
    """Operations a second, counting a multiply-add as two: the best over two vector widths."""
    chains, best = 12, 0.0
    for size in (32, 64):
        width = size // np.dtype(dtype).itemsize
        values, work = Block((chains + 2,), dtype, width), Block((chains,), dtype, width, fixed=1)
        values[:] = 0.5
        for _ in range(6):
            start = time.thread_time()
            _multiply_add(values, (work,), _STEPS)
            best = max(best, 2 * chains * width * _STEPS / (time.thread_time() - start))
    return best
