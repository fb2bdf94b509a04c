"""Tells from a file's content which vocabulary it is, and reads it."""

import csv
import re
from collections.abc import Callable
from io import BytesIO
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from services.errors import PipelineError
from services.text import decode, lines_of
from services.vocabularies import publishers
from services.vocabularies.entries import Rank, Sheets, Vocabulary
from services.vocabularies.own_list import headings, read_own_list
from services.vocabularies.spelling import Kind

_BEGINNINGS: dict[str, Callable[[str], Vocabulary]] = {
    r"C\d+\t<?http": publishers.read_thesaurus,
    r"code\t[^\t\n]*preferred name\t[^\n]*synonym": publishers.read_antineoplastics,
    r"name\ttype\tunii\t": publishers.read_unii,
    r"format-version:": publishers.read_disease_ontology,
    r'[\[{].*"(?:tissue|mainType)"': publishers.read_oncotree,
}


def read_vocabulary(path: Path, kind: Kind | None = None) -> Vocabulary:
    try:
        vocabulary = _read(path, kind)
        if not vocabulary.entries:
            raise ValueError("it holds no drug, adverse event or disease")
    except CalamineError as error:
        raise PipelineError(f"{path} is no readable workbook. If it is an archive, unzip it first.") from error
    except KeyError as error:
        raise PipelineError(f"{path} cannot be loaded: an entry lacks {error}. Download it again.") from error
    except (OSError, ValueError, csv.Error) as error:
        raise PipelineError(f"{path} cannot be loaded: {error}.") from error
    return vocabulary


def _read(path: Path, kind: Kind | None) -> Vocabulary:
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        sheets = _workbook(data)
    else:
        text = decode(data).replace("\x00", "")
        for beginning, read in _BEGINNINGS.items():
            if re.match(beginning, text[:2_000].lstrip(), re.IGNORECASE | re.DOTALL):
                return read(text)
        sheets = {"": _table(text)}
    return publishers.read_ctcae(sheets) or Vocabulary(path.name, read_own_list(sheets, kind), Rank.OWN)


def _workbook(data: bytes) -> Sheets:
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names}
    return {name: [[_text(cell) for cell in row] for row in rows] for name, rows in sheets.items()}


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _table(text: str) -> list[list[str]]:
    def has_header(delimiter: str) -> bool:
        return any("name" in headings(row) for row in islice(csv.reader(lines_of(text), delimiter=delimiter), 100))

    delimiter = next(filter(has_header, ",\t;|"), ",")
    rows = csv.reader(lines_of(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise ValueError(f"a quotation mark is out of place at or before line {rows.line_num}") from error
