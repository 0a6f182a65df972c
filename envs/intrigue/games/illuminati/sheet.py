"""Finding the rows and columns of a card file, however a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from intrigue.authoring import DataFile, IntrigueError, unknown
from intrigue.games.illuminati.vocabulary import plain

FORMAT = 1
COLUMNS = (
    "name",
    "type",
    "copies",
    "power",
    "global-power",
    "resistance",
    "arrows",
    "alignments",
    "attributes",
    "effect",
    "goal",
)
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 100
_MOST_CELL_LENGTH = 2000
T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """One card's cells, by column."""

    file: DataFile
    number: int
    cells: dict[str, str]

    def error(self, column: str, problem: str) -> IntrigueError:
        return self.file.error(f"row {self.number}, column {column.replace('-', ' ')!r}: {problem}")

    def read(self, column: str, reader: Callable[[str], T]) -> T:
        """A cell's value. The reader's complaint gets the file, the row and the column."""
        if len(self.cells[column]) > _MOST_CELL_LENGTH:
            raise self.error(column, f"A cell holds at most {_MOST_CELL_LENGTH} characters.")
        try:
            return reader(self.cells[column])
        except IntrigueError as error:
            raise self.error(column, str(error)) from None


def _tidy(cell: str) -> str:
    """A cell without stray spaces and invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", cell).split())
    return spaced if spaced.isprintable() else "".join(filter(str.isprintable, spaced)).strip()


def _rows(file: DataFile, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(file.text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield [_tidy(cell) for cell in cells] if any(cells) else []
    except csv.Error as error:
        raise file.error(f"line {reader.line_num}: {error}. Is a quote left open?") from None


def _find_header(file: DataFile) -> tuple[int, list[str], Iterator[list[str]]]:
    """The header's row number and columns, and the rows below it."""
    for separator in _SEPARATORS:
        rows, title = _rows(file, separator), ""
        for number, cells in zip(range(1, _MOST_TITLE_ROWS + 2), rows, strict=False):
            header = [plain(cell) for cell in cells]
            if len(set(header) & set(COLUMNS)) >= 2:
                _check_format(file, title)
                return number, header, rows
            title += " ".join(cells) + "\n"
    columns = ", ".join(COLUMNS).replace("-", " ")
    raise file.error(f"no header row. A card file is CSV with the columns {columns}.")


def _check_format(file: DataFile, title: str) -> None:
    found = re.search(r"\bformat\W{1,4}(\d{1,9})\b", title, re.IGNORECASE)
    if found and int(found[1]) > FORMAT:
        raise file.error(f"format {found[1]} is from a newer Intrigue. Upgrade to open it.")


def _check_header(file: DataFile, number: int, header: list[str]) -> None:
    """Other columns are the user's notes, unless one might be a missing column misspelt."""
    missing = [column for column in COLUMNS if column not in header]
    for column in header:
        if column in COLUMNS and header.count(column) > 1:
            raise file.error(f"row {number} has the column {column!r} twice. Keep one.")
        if column and column not in COLUMNS and missing and not column.startswith("note"):
            raise file.error(f"row {number}: {unknown('column', column, missing)}")
    for column in ("name", "type"):
        if column in missing:
            raise file.error(f"row {number} needs a column {column!r}.")


def read_rows(file: DataFile) -> Iterator[Row]:
    """The cards' rows, without empty rows, comments and repeats of the header."""
    start, header, rows = _find_header(file)
    _check_header(file, start, header)
    width = max(index for index, column in enumerate(header) if column) + 1
    for number, cells in enumerate(rows, start + 1):
        if not any(cells):
            continue
        named = dict(zip(header, cells, strict=False))
        row = Row(file, number, {column: named.get(column, "") for column in COLUMNS})
        is_comment = cells[0].startswith("#") and not row.cells["type"]
        if is_comment or plain(row.cells["type"]) == "type" or not any(row.cells.values()):
            continue
        if any(cells[width:]):
            raise file.error(
                f"row {number} has more cells than the header's {width}. "
                "Put quotes around a cell that contains the separator."
            )
        yield row
