"""Excel workbooks."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from kata_kunci.errors import InputError
from kata_kunci.reading.corpus.columns import Columns, plain_name
from kata_kunci.reading.corpus.table import Row, Table, find_header

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# openpyxl lets the errors of its zip and XML libraries through.
_DAMAGE = (BadZipFile, zlib.error, EOFError, SyntaxError, KeyError, IndexError, TypeError, ValueError, OSError)


def open_workbook(path: Path, columns: Columns) -> Table:
    """The sheet that `columns` names, or else the one visible sheet that has a text column."""
    with _loaded(path) as book:
        names = book.sheetnames
        if columns.sheet is None:
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        else:
            sheets = [sheet for sheet in book.worksheets if plain_name(sheet.title) == plain_name(columns.sheet)]
            sheets = [sheet for sheet in sheets if sheet.title == columns.sheet] or sheets
        headers = {sheet.title: find_header(_rows_of(sheet), columns) for sheet in sheets}
    if not headers:
        raise InputError(f'{path}: no sheet "{columns.sheet}" among {_listed(names)}; name one with --sheet', "sheet")
    usable = [name for name, header in headers.items() if header.likeness[0]]
    if len(usable) > 1:
        raise InputError(f"{path}: the sheets {_listed(usable)} all hold documents; choose with --sheet", "sheet")
    name = max(headers, key=lambda name: headers[name].likeness)
    return Table(path, headers[name], partial(sheet_rows, path, name), sheet=name)


def sheet_rows(path: Path, name: str | None = None) -> Iterator[Row]:
    with _loaded(path) as book:
        yield from _rows_of(book.worksheets[0] if name is None else book[name])


@contextmanager
def _loaded(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        if file.read(4) == _OLD_OFFICE_SIGNATURE:
            raise InputError(f"{path}: password-protected, or an old .xls; save it as a plain .xlsx", "password")
        try:
            with warnings.catch_warnings(action="ignore"):
                book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                yield book
        except _DAMAGE as error:
            raise InputError(f"{path}: damaged, or not an Excel workbook ({error})", "damaged") from None


def _rows_of(sheet: Any) -> Iterator[Row]:
    # Some exporters state a size of one cell, which openpyxl would believe.
    sheet.reset_dimensions()
    for cells in sheet.iter_rows(values_only=True):
        yield Row([unescape(cell) if isinstance(cell, str) else cell for cell in cells])


def _listed(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
