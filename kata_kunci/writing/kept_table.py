"""A user's table with every row and column as it was, and one more column for the keywords."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kata_kunci.reading.corpus.table import Table
from kata_kunci.writing.result import Result

COLUMN_NAME = "extracted_keywords"


class NewColumn(NamedTuple):
    position: int  # From 0.
    cells: Iterator[tuple[int, str]]  # Row numbers, rising, with their texts.


def new_column(table: Table, results: Iterable[Result]) -> NewColumn:
    """It stands to the right of every filled cell, under a name that the table does not have yet."""
    position = 0
    for row in table.rows():
        position = max(
            [position, *(at + 1 for at in range(position, len(row.cells)) if row.cells[at] not in (None, ""))]
        )
    names = (COLUMN_NAME, *(f"{COLUMN_NAME}_{number}" for number in range(2, len(table.header.names) + 2)))
    name = next(name for name in names if name not in table.header.names)

    def cells() -> Iterator[tuple[int, str]]:
        yield table.header.number, name
        yield from ((result.row, result.keyword_line) for result in results if result.row)

    return NewColumn(position, cells())


def rows_with_keywords(table: Table, results: Iterable[Result]) -> Iterator[list[object]]:
    position, cells = new_column(table, results)
    due, text = next(cells)
    for number, row in enumerate(table.rows(), 1):
        kept = list(row.cells)
        if number == due:
            kept += [None] * (position - len(kept))
            kept[position : position + 1] = [text]
            due, text = next(cells, (0, ""))
        yield kept
