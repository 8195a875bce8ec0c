"""Trials in the kernels' terms: what each has of its own, and what they share."""

from typing import Any, NamedTuple

import numpy as np

from ..lanes import Block, Vector, inline, maximum, sqrt, where
from .formula import Formula
from .steps import Rule
from .variants import Choices

CONSTANTS = (*Rule._fields[:6], *Choices._fields, "rms", "maximum", "live")
"""The columns of `Batch.constants`.

`rms` or `maximum` is 1 if the error is measured in that way. `live` is 1 until the trial reaches
its goal, and then 0, so that it learns no more.
"""
_CHOICES, _RMS, _MAXIMUM, _LIVE = map(CONSTANTS.index, ("momentum", "rms", "maximum", "live"))


class Batch(NamedTuple):
    """What each trial has of its own: arrays with a row for each, or blocks with a lane for each.

    Training alters the first five. The two changes are the last ones made to the two layers, where
    momentum or a sum over the pass needs them.
    """

    hidden: Any
    output: Any
    context: Any
    hidden_change: Any
    output_change: Any
    inputs: Any
    targets: Any
    constants: Any


class Shared(NamedTuple):
    """What the trials of a batch have in common. The fields are those of `Reading` and `Rule`.

    `varied` says that some of the `Choices` are in use, and `momentum` that this one is.
    `precision` is that of the floats.
    """

    jordan: bool
    activation: Formula
    saturation: Formula
    per_pattern: bool = True
    varied: bool = False
    momentum: bool = False
    window: int = 1
    carry: bool = False
    warm_up: int = 0
    goal: float = 0.0
    precision: float = 0.0


def tile_constants(trials: int, **values: float) -> np.ndarray:
    """`Batch.constants` for live trials that have these values, and zero for the rest."""
    row = dict.fromkeys(CONSTANTS, 0.0) | {"live": 1.0} | values
    return np.tile(np.array(list(row.values()), float), (trials, 1))


@inline
def rule_of(constants: Block, shared: Shared) -> Rule:
    """The rule of a group of trials."""
    return Rule(
        self_loop=constants[0],
        copy_weight=constants[1],
        rate=constants[2] * constants[_LIVE],
        boost=constants[3] * constants[_LIVE],
        push=constants[4] * constants[_LIVE],
        cross_entropy=constants[5],
        jordan=shared.jordan,
        linear_output=False,
        activation=shared.activation,
        saturation=shared.saturation,
    )


@inline
def choices_of(constants: Block) -> Choices:
    """The choices of a group of trials."""
    return Choices(
        momentum=constants[_CHOICES] * constants[_LIVE],
        own_boost=constants[_CHOICES + 1] * constants[_LIVE],
        output_first=constants[_CHOICES + 2],
        trace=constants[_CHOICES + 3],
        own_recurrence=constants[_CHOICES + 4],
        context_only=constants[_CHOICES + 5],
    )


@inline
def tally(so_far: Vector, error: Vector, constants: Block) -> Vector:
    """Count one more squared error toward the pass's: their sum, or the largest of them."""
    return where(constants[_MAXIMUM] > 0, maximum(error, so_far), so_far + error)


@inline
def end_pass(
    total: Vector, patterns: int, source: Block, context: Block, constants: Block, shared: Shared
) -> tuple[Vector, Vector]:
    """Hand the context on, if it is carried, and stop the trials that have reached the goal.

    Return the pass's error, from the `total` of `tally`, and which trials are still live.
    """
    error = where(constants[_RMS] > 0, sqrt(total / patterns), total / 2)
    error = where(constants[_MAXIMUM] > 0, sqrt(total), error)
    if shared.carry:
        for j in range(len(context)):
            last = source[len(source) - len(context) + j]
            context[j] = where(constants[_LIVE] > 0, last, context[j])
    constants[_LIVE] = where(error < shared.goal, 0, constants[_LIVE])
    return error, constants[_LIVE] > 0
