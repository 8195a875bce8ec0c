"""A table that is a square matrix, with labels along its top, down its side, both or neither."""

import numpy as np
import pandas as pd

from ....labels import Labels, square_frame
from .table import Table


def is_labelled(table: Table) -> bool:
    """Whether the same labels run along the top and down the side."""
    top, side = _top(table)[1:], table.cells.iloc[0 if table.named else 1 :, 0].tolist()
    corner = table.named or np.isnan(table.floats(table.cells.columns[:1])[0, 0])
    return bool(corner and len(top) == len(side) > 1 and set(top) == set(side))


def has_shape(table: Table) -> bool:
    """Whether the numbers form a square, and not a list whose first column counts its rows."""
    first, size = table.cells.columns[0], len(table.cells)
    labelled = first == "Unnamed: 0" or first not in table.numeric
    numeric = set(table.cells.columns[1:]) <= set(table.numeric)
    square = numeric and size > 1 and table.cells.shape[1] == size + labelled
    return square and (labelled or size == 2 or not table.counts(first))


def matrix(table: Table) -> tuple[np.ndarray, Labels]:
    """The numbers, with the columns in the order of the rows, and their labels."""
    skip = int(is_labelled(table) and not table.named)  # a header of numbers was read as a row
    rows, columns = len(table.cells) - skip, table.cells.shape[1]
    side = columns - rows
    table.refuse([side not in (0, 1)], f"expected a square, not {rows} rows of {columns} cells")
    numbers = table.floats(table.cells.columns[side:])[skip:].copy()
    own = np.diagonal(table.cells.to_numpy(object, na_value="")[skip:, side:])
    blank = [city for city, cell in enumerate(own) if len(cell) < 2 or cell.isalpha()]
    numbers[blank, blank] = np.nan_to_num(numbers[blank, blank])
    gaps = np.r_[np.zeros(skip, bool), np.isnan(numbers).any(axis=1)]
    table.refuse(gaps, "each entry must be a number, or inf if there is no way")
    top = _top(table)[side:] if table.named or skip else range(rows)
    labels = table.cells.iloc[skip:, 0].tolist() if side else top
    return square_frame("the matrix", pd.DataFrame(numbers, labels, top))


def _top(table: Table) -> list[str]:
    return list(table.cells.columns if table.named else table.cells.iloc[0])
