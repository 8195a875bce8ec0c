"""Each reader turns a generated file into a problem, on one core. The graph has a million edges,
once with weights of ±1 and once with decimal weights. The peers are pandas' C parser and NumPy's
`loadtxt`, each followed by the construction of the same sparse matrix. They check nothing, while
`read` checks the header, the range of every index and that no pair is listed twice, and names the
line of any fault. The last graph is also read as a CSV table, beside `pandas.read_csv` alone. The
tour files have 2,000 cities, the most that `read` accepts.
"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from rnn_minima import hopfield

from .timing import OURS, Row, cores, race


def run(quick: bool = False) -> list[Row]:
    edges, cities, repeats = (20_000, 100, 1) if quick else (1_000_000, 2_000, 5)
    random, rows = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as folder, cores(1):
        path = Path(folder, "graph.mc")
        for kind, weights in [
            ("whole", random.choice([-1, 1], edges)),
            ("decimal", random.normal(size=edges).round(6)),
        ]:
            _write_graph(path, weights, random)
            rows += _race_graph(f"Graph of {edges:,} edges, {kind} weights", path, repeats)
        body = path.read_text().partition("\n")[2]
        path.write_text("source,target,weight\n" + body.replace(" ", ","))
        calls = {OURS: partial(hopfield.read, path, "edges"), "pandas": partial(pd.read_csv, path)}
        rows += race(f"CSV table of {edges:,} edges", calls, min(repeats, 2))
        for name, text in _tour_files(cities, random).items():
            path.write_text(text)
            read = partial(hopfield.read, path, "cities" if name == "Table" else "tsplib")
            rows += race(f"{name}, {cities:,} cities", {OURS: read}, min(repeats, 3))
    return rows


def _write_graph(path: Path, weights: np.ndarray, random: np.random.Generator) -> None:
    nodes = len(weights) // 5
    ends = np.sort(random.integers(nodes, size=(2 * len(weights), 2)))
    pairs = np.unique(ends[ends[:, 0] < ends[:, 1]] @ [nodes, 1])
    i, j = np.divmod(np.sort(random.choice(pairs, len(weights), replace=False)), nodes)
    lines = map("{} {} {}\n".format, (i + 1).tolist(), (j + 1).tolist(), weights.tolist())
    path.write_text(f"{nodes} {len(weights)}\n" + "".join(lines))


def _race_graph(case: str, path: Path, repeats: int) -> list[Row]:
    ours = hopfield.read(path).weights
    weight = float if (ours.data % 1).any() else np.int64
    columns = np.dtype([("i", np.int32), ("j", np.int32), ("w", weight)])

    def matrix(table) -> sparse.csr_array:
        i, j, w = (np.asarray(table[name]) for name in "ijw")
        return sparse.csr_array((w, (i - 1, j - 1)), ours.shape, float)

    peers = {
        "pandas": lambda: matrix(pd.read_csv(path, sep=" ", skiprows=1, names=list("ijw"))),
        "NumPy": lambda: matrix(np.loadtxt(path, columns, skiprows=1)),
    }
    for name, peer in peers.items():
        if abs(peer() - ours).max() > 1e-12:
            raise AssertionError(f"{name} read another matrix")
    rows = race(case, {OURS: partial(hopfield.read, path), **peers}, repeats)
    times = {row.contender: row.value for row in rows if row.metric == "time, s"}
    best = min(peers, key=times.__getitem__)
    return [*rows, Row(case, OURS, "speed-up", times[best] / times[OURS], note=f"against {best}")]


def _tour_files(cities: int, random: np.random.Generator) -> dict[str, str]:
    places = list(enumerate(random.integers(10_000, size=(cities, 2)).tolist(), 1))
    head = f"TYPE: TSP\nDIMENSION: {cities}\nEDGE_WEIGHT_TYPE: "
    triangle = (random.integers(1000, size=row).tolist() for row in range(1, cities))
    return {
        "Table": "name,x,y\n" + "".join(f"c{i},{x},{y}\n" for i, (x, y) in places),
        "TSPLIB coordinates": f"{head}EUC_2D\nNODE_COORD_SECTION\n"
        + "".join(f"{i} {x} {y}\n" for i, (x, y) in places),
        "TSPLIB matrix": f"{head}EXPLICIT\nEDGE_WEIGHT_FORMAT: LOWER_ROW\nEDGE_WEIGHT_SECTION\n"
        + "".join(" ".join(map(str, row)) + "\n" for row in triangle),
    }
