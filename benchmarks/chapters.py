"""Each notebook runs from top to bottom in a new Jupyter kernel that is held to one core, with
nothing compiled and no stored results, as on its first run on a laptop. Each core runs one notebook
at a time. The ledger is left out, since it runs the same experiments as the report.
"""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import nbformat
from nbclient import NotebookClient

from .timing import OURS, Row, seconds

BOOK = Path(__file__).parents[1] / "book"
_BEFORE = """\
import os
os.sched_setaffinity(0, [{core}])
os.environ.update(NUMBA_CACHE_DIR={empty!r}, RNN_MINIMA_CACHE={empty!r})
"""
_AFTER = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"


def run(quick: bool = False) -> list[Row]:
    # The report takes longest, so it starts at once.
    notebooks = [*BOOK.glob("*.ipynb"), *sorted(BOOK.glob("[!a.]*/*.ipynb"))]
    idle: SimpleQueue[int] = SimpleQueue()
    for core in os.sched_getaffinity(0):
        idle.put(core)
    with ThreadPoolExecutor(idle.qsize()) as pool:
        chosen = [BOOK / "hopfield/energy.ipynb"] if quick else notebooks
        return [row for rows in pool.map(partial(_first_run, idle), chosen) for row in rows]


def _first_run(idle: SimpleQueue[int], path: Path) -> list[Row]:
    notebook, core = nbformat.read(path, as_version=4), idle.get()
    title = notebook.cells[0].source.partition("\n")[0].removeprefix("# ")
    try:
        with tempfile.TemporaryDirectory() as empty:
            before = nbformat.v4.new_code_cell(_BEFORE.format(core=core, empty=empty))
            notebook.cells = [before, *notebook.cells, nbformat.v4.new_code_cell(_AFTER)]
            client = NotebookClient(notebook, resources={"metadata": {"path": path.parent}})
            time = seconds(client.execute)
    finally:
        idle.put(core)
    memory = float(notebook.cells[-1].outputs[0].text)
    return [Row(title, OURS, "first run, s", time), Row(title, OURS, "memory, MB", memory)]
