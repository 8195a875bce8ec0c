"""The counts of functions that the penalty helps and harms."""

import pandas as pd
import pytest

from rnn_minima.chapters.reach.study import helped_and_harmed


@pytest.mark.parametrize(
    ("without", "penalised", "counts"),
    [(4, 7, (0, 0)), (7, 4, (0, 0)), (4, 8, (1, 0)), (8, 4, (0, 1))],
)
def test_exactly_25_points_is_not_over_25(without, penalised, counts):
    passes = {
        name: [1.0] * wins + [float("nan")] * (12 - wins)
        for name, wins in {"without": without, "with": penalised}.items()
    }
    rows = pd.DataFrame(passes).assign(reading="default", memory=1, separable=True, task="a")
    helped, harmed = helped_and_harmed(rows)
    assert (helped["default"], harmed["default"]) == counts
