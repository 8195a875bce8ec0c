"""The protocol under many readings at once, with trials of different readings sharing lanes."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from .. import checks
from ..batches import spread
from .batch import Batch, Shared
from .descent import descend, join, take
from .methods import DEFAULT_READING, METHODS, Method, Methods, Reading, as_methods
from .protocol import GOALS, SETTINGS, Setting, tabulate
from .training import MOST_PASSES, TRIALS_PER_JOB, Trials, as_trained, prepare
from .trials import Start, draw

if TYPE_CHECKING:
    import pandas as pd


class _Cell(NamedTuple):
    """One method in one setting, under one reading."""

    label: Hashable
    setting: Setting
    name: str
    method: Method
    reading: Reading
    max_epochs: int
    feedback: str
    dtype: DTypeLike

    def begin(self, trials: int, seed: int) -> tuple[Start, Shared, Batch]:
        start = draw(*self.setting, trials, seed, reading=self.reading, feedback=self.feedback)
        return start, *prepare(*start, self.method, self.reading, min(GOALS), self.dtype)


def run_readings(
    readings: Mapping[Any, Mapping[str, Any]],
    seed: int = 0,
    trials: int = 100,
    *,
    settings: Sequence[Setting] = SETTINGS,
    workers: int | None = None,
) -> "pd.DataFrame":
    """`per_trial` of `run_protocol` under each of many readings, with its label in `reading`.

    Each reading is a mapping with any of `run_protocol`'s keywords `reading`, `methods`,
    `max_epochs`, `feedback` and `dtype`. Every trial ends as it would in that call. It is quicker,
    because it keeps the lanes full, and it keeps no curves.

    Examples
    --------
    >>> momenta = {m: {"reading": Reading(momentum=m), "max_epochs": 50} for m in (0.0, 0.5)}
    >>> run_readings(momenta, trials=8, settings=[("11", 5)]).shape
    (128, 8)
    """
    import pandas as pd

    checks.count("the number of readings", len(readings))
    checks.count("the number of settings", len(settings))
    cells = [cell for label, x in readings.items() for cell in _cells(label, settings, **x)]
    passes = checks.count("trials", trials) * max(cell.max_epochs for cell in cells)
    checks.count("trials × max_epochs", passes, 1, MOST_PASSES)

    alike = defaultdict(list)
    for place, cell in enumerate(cells):
        alike[cell.setting[1], cell.begin(1, seed)[1]].append(place)
    size = min(-(-TRIALS_PER_JOB // trials), MOST_PASSES // passes)
    jobs = [same[i : i + size] for same in alike.values() for i in range(0, len(same), size)]
    parts = ([cells[place] for place in job] for job in jobs)
    results = spread(partial(_run_cells, trials, seed), parts, workers, "Training")
    frames = [frame for result in results for frame in result]
    return pd.concat([frames[i] for i in np.argsort(np.concatenate(jobs))], ignore_index=True)


def _cells(
    label: Hashable,
    settings: Sequence[Setting],
    reading: Reading = DEFAULT_READING,
    methods: Methods = METHODS,
    max_epochs: int = 20_000,
    feedback: str = "elman",
    dtype: DTypeLike = "float32",
) -> list[_Cell]:
    limit, named = checks.count("max_epochs", max_epochs), as_methods(methods)
    return [
        _Cell(label, setting, name, method, reading, limit, feedback, dtype)
        for setting in settings
        for name, method in named.items()
    ]


def _run_cells(trials: int, seed: int, cells: list[_Cell]) -> list["pd.DataFrame"]:
    starts, (shared, *_), batches = zip(*(cell.begin(trials, seed) for cell in cells), strict=True)
    limits = np.repeat([cell.max_epochs for cell in cells], trials)
    whole, curves = descend(shared, join(batches), limits)
    frames = []
    for place, (cell, start) in enumerate(zip(cells, starts, strict=True)):
        rows = slice(place * trials, (place + 1) * trials)
        network = as_trained(start.network, take(whole, rows), cell.method, cell.reading)
        outcome = Trials(network, start.inputs, start.targets, curves[rows], shared.goal)
        frame = tabulate(cell.setting, cell.name, outcome)
        frames.append(frame.assign(reading=[cell.label] * len(frame)))
    return frames
