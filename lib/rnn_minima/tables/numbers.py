"""Turn cells into numbers, however a spreadsheet spells them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from ..files import fault

MISSING = re.compile(r"(?i)|[-–—.?]|nan|#?n/?a|null|none")

_SIGN = re.compile(r"(?<!\d)[$€£¥₹₩₽]|[$€£¥₹₩₽%]$")
_ORDINARY = str.maketrans("−–\xa0\u202f\u2009", "--   ")
_SAME_DIGITS = str.maketrans("23456789", "11111111")
_DOUBTFUL = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_OTHER = {".": ",", ",": "."}
_NUMBER = {
    decimal: re.compile(
        rf"(?i)[-+]?(inf(inity)?|(([1-9]\d{{0,2}}([{other} '’]\d{{3}})+|\d+)([{decimal}]\d*)?"
        rf"|[{decimal}]\d+)(e[-+]?\d+)?)"
    )
    for decimal, other in _OTHER.items()
}


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return bool(_marks(_bare(cell)))


def numeric_columns(table: pd.DataFrame) -> list[Any]:
    """The columns in which most entries are numbers."""
    return [
        name
        for name, column in table.items()
        if column.dtype.kind != "M"
        and pd.to_numeric(column, errors="coerce").count() > column.count() / 2
    ]


def with_numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """The table from `read_cells`, with each column of mostly numbers converted.

    A cell that is no number stays as it is, so that an error can name it if the column is used.
    """
    columns = {name: cells[name] for name in cells}
    texts = {
        name: _Spellings(column)
        for name, column in columns.items()
        if name not in cells.attrs["typed"]
    }
    numeric = {name: text for name, text in texts.items() if text.mostly_numbers}
    shown = {text.shown for text in numeric.values()} - {None}
    units = dict(cells.attrs["units"])
    for name, text in numeric.items():
        mark = cells.attrs["decimal"] or _decimal_mark(text, shown, cells.attrs)
        columns[name] = text.numbers(mark)
        units = ({name: min(text.signs)} if text.signs else {}) | units
    table = pd.DataFrame(columns, cells.index)
    table.attrs = cells.attrs | {"units": units}
    return table


def _decimal_mark(text: "_Spellings", shown: set, attrs: dict) -> str:
    """The mark that a column shows, or else the other columns, or else the separator."""
    semicolons = attrs["sep"] == ";"
    mark = text.shown or (next(iter(shown)) if len(shown) == 1 else None)
    if mark == "." or (mark == "," and semicolons):
        return mark
    # In 1,200 the comma is for decimals only among semicolons, and for thousands among commas.
    trusted = "" if semicolons or mark else ".," if attrs["sep"] == "," else "."
    for row, cell in text.doubtful():
        written = "," if "," in cell else "."
        if written not in trusted:
            cause = f"the mark in {cell} could be for decimals or for thousands"
            advice = f"pass decimal={written!r} or thousands={written!r}"
            raise fault(attrs["path"], row, f"{cause}; {advice}")
    return mark or "."


class _Spellings:
    """How the cells of one column are written. `shown` is the decimal mark that they settle."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column
        self.cells = column.to_numpy(object, na_value="")
        self.plain = _plain_numbers(self.cells)
        # Python reads plain numbers many times faster than a pattern for each cell could.
        if self.plain is not None:
            marked = (cell for cell in self.cells if "." in cell and not _DOUBTFUL.fullmatch(cell))
            self.shown = "." if self.plain.dtype.kind == "f" and any(marked) else None
            self.mostly_numbers, self.signs = True, set()
            return
        # The patterns tell no digit but 0 from another, so a long column has few cells to try.
        forms = Counter(cell.translate(_SAME_DIGITS) for cell in self.cells)
        marks: Counter[str] = Counter()
        for form, count in forms.items():
            if not MISSING.fullmatch(form):
                marks[_marks(_bare(form))] += count
        self.shown = "," if marks[","] > marks["."] else "." if marks["."] else None
        self.signs = {sign for form in forms for sign in _SIGN.findall(form)}
        self.mostly_numbers = marks[""] < marks.total() / 2 and len(self.signs) < 2

    def doubtful(self) -> Iterator[tuple[int, str]]:
        """The rows and cells that are numbers with either mark, and differ by a thousand times."""
        pairs = zip(self.column.index.tolist(), self.cells.tolist(), strict=True)
        marked = ((row, cell) for row, cell in pairs if "," in cell or "." in cell)
        return ((row, cell) for row, cell in marked if _DOUBTFUL.fullmatch(_bare(cell)))

    def numbers(self, mark: str) -> pd.Series:
        """The column, read with this decimal mark."""
        if self.plain is not None and mark == ".":
            return pd.Series(self.plain, self.column.index)
        values = [_value(cell, mark) for cell in self.cells]
        return pd.Series(values, self.column.index, object).infer_objects()


def _plain_numbers(cells: np.ndarray) -> np.ndarray | None:
    if "_" not in "".join(cells):  # Python takes 2020_01 for a number
        for kind in (np.int64, np.float64):
            with suppress(ValueError, OverflowError):
                return cells.astype(kind)
    return None


def _bare(cell: str) -> str:
    """Without a currency or per cent sign, and with an ordinary minus and ordinary spaces."""
    return _SIGN.sub("", cell.translate(_ORDINARY), count=1).strip()


def _marks(bare: str) -> str:
    """The decimal marks with which a cell is a number."""
    return "".join(mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(bare))


def _value(cell: str, mark: str) -> Any:
    if MISSING.fullmatch(cell):
        return np.nan
    if not _NUMBER[mark].fullmatch(bare := _bare(cell)):
        return cell
    digits = re.sub(f"[{_OTHER[mark]} '’]", "", bare).replace(mark, ".")
    return int(digits) if re.fullmatch(r"[-+]?\d{1,18}", digits) else float(digits)
