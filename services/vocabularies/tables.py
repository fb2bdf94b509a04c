"""Delimited text and workbooks, as rows of trimmed cells."""

import csv
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from python_calamine import CalamineWorkbook

from services.text import lines_of

# A table's rows, by the name of its sheet.
Sheets = dict[str, list[list[str]]]

_HEADER_WITHIN = 100
_HEADINGS = {"term": "name", "preferred_name": "name", "synonym": "synonyms", "type": "kind", "group": "domain"}
_HEADINGS |= {"ncit_preferred_name": "ncit_name", "pt": "display_name"}


class Header(NamedTuple):
    line: int
    delimiter: str
    headings: list[str]


def plain(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.lower()))


def headings(row: list[str]) -> list[str]:
    return [_HEADINGS.get(heading, heading) for heading in map(plain, row)]


def find_header(text: str, *needed: str) -> Header | None:
    """The first line that has these headings under some separator. A title may stand above it."""
    for number, line in enumerate(islice(lines_of(text[:100_000]), _HEADER_WITHIN), 1):
        for delimiter in ",\t;|":
            if set(needed) <= set(found := headings(_cells(line, delimiter))):
                return Header(number, delimiter, found)
    return None


def records(text: str, header: Header, *wanted: str) -> Iterator[list[str]]:
    """The wanted cells of each line under the header. Chemical names hold stray quotes, so no row spans lines."""
    columns = [header.headings.index(heading) for heading in wanted]
    for number, line in enumerate(islice(lines_of(text), header.line, None), header.line + 1):
        if any(row := _cells(line, header.delimiter)):
            if len(row) <= max(columns) or any(row[len(header.headings) :]):
                raise ValueError(f"line {number} has {len(row)} of {len(header.headings)} columns; download it again")
            yield [row[column] for column in columns]


def text_sheets(text: str) -> Sheets:
    header = find_header(text, "name")
    delimiter = header.delimiter if header else ","
    rows = csv.reader(lines_of(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return {"": [[cell.strip() for cell in row] for row in rows]}
    except csv.Error as error:
        raise ValueError(f"a quotation mark is out of place at or before line {rows.line_num}") from error


def workbook_sheets(data: bytes) -> Sheets:
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names}
    return {name: [[_text(cell) for cell in row] for row in rows] for name, rows in sheets.items()}


def _cells(line: str, delimiter: str) -> list[str]:
    cells = line.split(delimiter)
    if '"' in line and (delimiter != "\t" or all(cell.strip().endswith('"') for cell in cells if cell[:1] == '"')):
        cells = next(csv.reader([line], delimiter=delimiter))
    return [cell.strip() for cell in cells]


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
