"""The peer is the same rule in JAX: compiled whole with `jit` and `scan`, all trials at once, and
laid out with the trials on the last axis, which was its fastest layout. Both work in single
precision, and must agree on a short sequence. Costs per pass are CPU time on one core, over
512 trials that all keep running, by the four methods; JAX, being slower, makes fewer passes.
PyTorch, one network at a time with autograd, is there for scale. In the races to the goal, JAX
drops finished trials whenever that halves its batch. A reader's own penalty is the quartic against
no penalty on XOR, with 7 hidden units and 100 trials each: from the call to the result, on one
core, in a new process with nothing compiled. For Tables 1-4 each side has two cores, and the race
stops at 2,000 passes, since JAX takes minutes to reach 20,000.
"""

import multiprocessing
import os
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from unittest.mock import patch

import jax
import numpy as np
import torch

from rnn_minima import elman
from rnn_minima.elman import descent

from . import jax_elman
from .peak import peak_flops
from .timing import OURS, Row, cores, seconds, summary

METHODS = list(elman.METHODS.values())
COST = "µs per trial and pass"
STARTS = 128


def run(quick: bool = False) -> list[Row]:
    rows, epochs = [], 50 if quick else 1000
    with cores(1):
        for hidden in [5] if quick else [5, 7, 10, 12]:
            rows += _one_step(hidden, epochs)
        for hidden in [5] if quick else [5, 7]:
            rows += _through_time(hidden, epochs)
        rows.append(summary("1-5-1", "PyTorch", COST, [1e6 * _torch_pass() for _ in range(5)]))
        rows += _own_penalty(200 if quick else 20_000)
    return rows + (_tables(elman.SETTINGS[:1], 200) if quick else _tables(elman.SETTINGS, 2000))


def operations(hidden: int) -> int:
    """Arithmetic to learn one pattern in a 1-H-1 network, with the penalty.

    A multiply-add counts as two operations, and a sigmoid as the 19 that compute it here.
    """
    weights = hidden * (hidden + 1) + hidden
    forward = 2 * weights + 19 * (hidden + 1) + 2 * hidden
    backward, penalty = 8 + 4 * hidden, 5 * hidden + 4
    return forward + backward + penalty + 2 * weights + hidden + 1


def _check(hidden: int, window: int) -> None:
    """Both sides follow one rule. The sequence is short, since rounding errors grow quickly."""
    start, reading = elman.draw("11", hidden, 4, patterns=8), elman.Reading(window=window)
    trials = elman.train_methods(*start, elman.METHODS, reading=reading, max_epochs=1)
    ours = [curve[0] for each in trials.values() for curve in each.errors]
    _, theirs = jax_elman.passes(*jax_elman.arrange(start, METHODS), 1, window)
    np.testing.assert_allclose(theirs[0], ours, rtol=1e-3)


def _ours(hidden: int, epochs: int, window: int | None = 1):
    """A call that trains, and its number of passes."""
    options = {"reading": elman.Reading(window=window), "max_epochs": epochs, "goal": 0}
    start = elman.draw("11", hidden, STARTS)
    return lambda: elman.train_methods(*start, elman.METHODS, workers=1, **options), epochs


def _narrow(hidden: int, epochs: int):
    """`_ours`, held to the 16 lanes that a smaller job gets."""
    call, _ = _ours(hidden, epochs)
    return patch.object(descent, "_MANY", np.inf)(call), epochs


def _peer(hidden: int, epochs: int, window: int = 1):
    _check(hidden, window)
    arguments = jax_elman.arrange(elman.draw("11", hidden, STARTS), METHODS)
    return lambda: np.asarray(jax_elman.passes(*arguments, epochs, window)[1][0]), epochs


def _costs(calls: dict[tuple[str, str], tuple]) -> list[Row]:
    """The cost per pass of each (case, contender), taken in turn, after a call that compiles."""
    for call, _ in calls.values():
        call()
    laps = {key: [] for key in calls}
    for _ in range(5):
        for key, (call, epochs) in calls.items():
            before = time.process_time()
            call()
            laps[key].append(1e6 * (time.process_time() - before) / (STARTS * 4 * epochs))
    return [summary(*key, COST, values) for key, values in laps.items()]


def _one_step(hidden: int, epochs: int) -> list[Row]:
    case = f"1-{hidden}-1"
    calls = {(case, OURS): _ours(hidden, epochs), (case, "JAX"): _peer(hidden, epochs // 5)}
    calls[case, f"{OURS}, 16 lanes"] = _narrow(hidden, epochs)
    us, them, narrow = rows = _costs(calls)
    count = operations(hidden)
    share = count * 200 / (us.value * 1e-6) / peak_flops("float32")
    return [
        *rows,
        Row(case, OURS, "speed-up", them.value / us.value, note="JAX"),
        Row(case, OURS, "share of peak", share, note=f"{count} operations a pattern"),
        Row(case, OURS, "gain from wide lanes", narrow.value / us.value),
    ]


def _through_time(hidden: int, epochs: int) -> list[Row]:
    shape = f"1-{hidden}-1"
    three, exact = f"3 steps back, {shape}", f"exact gradient, {shape}"
    calls = {
        (shape, OURS): _ours(hidden, epochs),
        (three, OURS): _ours(hidden, epochs // 2, 3),
        (three, "JAX"): _peer(hidden, epochs // 5, 3),
        (exact, OURS): _ours(hidden, epochs // 5, None),
    }
    one_step, us, them, whole = _costs(calls)
    rows = [us, them, whole, Row(three, OURS, "speed-up", them.value / us.value, note="JAX")]
    metric = "times the one-step cost"
    return rows + [Row(row.case, OURS, metric, row.value / one_step.value) for row in (us, whole)]


def _xor(bits):
    return bits ^ np.r_[0, bits[:-1]]


def _quartic(y):
    return (y - 0.5) ** 4


def _first_call(contender: str, max_epochs: int) -> float:
    before = time.process_time()
    mine = elman.Method(boost=0.9, push=0.9, saturation=_quartic)
    if contender == OURS:
        methods = {"plain": "original", "mine": mine}
        repr(elman.compare(methods, _xor, 7, max_epochs=max_epochs, workers=1))
    else:
        jax_elman.to_goal(elman.draw(_xor, 7), [elman.Method(), mine], max_epochs, _quartic)
    return time.process_time() - before


def _own_penalty(max_epochs: int) -> list[Row]:
    case, times = "Own penalty", {}
    for contender in (OURS, "JAX"):
        with (
            tempfile.TemporaryDirectory() as empty,
            patch.dict(os.environ, NUMBA_CACHE_DIR=empty),
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            times[contender] = process.submit(_first_call, contender, max_epochs).result()
    rows = [Row(case, name, "first call, s", value) for name, value in times.items()]
    return [*rows, Row(case, OURS, "speed-up", times["JAX"] / times[OURS], note="JAX")]


def _torch_pass() -> float:
    network, inputs, targets = elman.draw("11", 5, trials=1)
    w, v = (torch.tensor(x[0]).float().requires_grad_() for x in (network.hidden, network.output))
    examples = torch.tensor(np.stack([inputs[0], targets[0]], 1)).float()
    optimiser = torch.optim.SGD([w, v], lr=0.9)

    def one_pass():
        context = torch.zeros(5)
        for x, target in examples:
            y = torch.sigmoid(w[:, :-1] @ torch.cat([x, context]) + w[:, -1])
            error = (target - torch.sigmoid(v[:, :-1] @ y + v[:, -1])).square().sum() / 2
            optimiser.zero_grad()
            (error * (1 + (y - 0.5).square().sum())).backward()
            optimiser.step()
            context = y.detach()

    return seconds(one_pass)


def _tables(settings, max_epochs: int) -> list[Row]:
    case = f"Tables 1–4, to {max_epochs:,} passes"

    def ours(workers, limit=max_epochs):
        with cores(workers):
            return seconds(partial(elman.run_protocol, 0, 100, limit, workers, settings=settings))

    def peer():
        def train(setting):
            return jax_elman.to_goal(elman.draw(*setting), METHODS, max_epochs)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(train, sorted(settings, key=lambda setting: -setting[1])))

    compiling = []
    jax.monitoring.register_event_duration_secs_listener(
        lambda event, duration, **_: compiling.append(duration * ("/compile/" in event))
    )
    two = [ours(2) for _ in range(3)]
    with cores(2):
        # Its two threads compile side by side, so half of the compile time is on the clock.
        them = seconds(peer) - sum(compiling) / 2
    us = statistics.median(two)
    return [
        summary(case, OURS, "time, s", two),
        Row(case, "JAX", "time, s", them, note="without compiling; one run"),
        Row(case, "JAX", "compile time, s", sum(compiling)),
        Row(case, OURS, "speed-up", them / us, note="JAX, dropping finished trials"),
        Row(case, OURS, "two cores against one", ours(1) / us),
        Row("Tables 1–4", OURS, "time, s", ours(2, 10 * max_epochs), note="to the paper's limit"),
    ]
