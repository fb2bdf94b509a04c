"""CSV, TSV and workbooks. The header is the first row that names a title, an abstract or an identifier."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain, islice

from python_calamine import CalamineError, CalamineWorkbook

from services.sources.formats import columns
from services.sources.markup import from_html
from services.sources.records import BadFile, BadRecord, Item, Placed, attempt
from services.text import lines_of

_HEADER_WITHIN = 100
_NEEDED = {"title", "abstract", "pmid", "doi"}
_NO_HEADER = "no row names a Title, Abstract, PMID or DOI column; add such a header"
# A cell that opens with a quotation mark and is not one quoted text.
_STRAY_QUOTE = re.compile(r'(?:^|\t)"(?!(?:[^"\r\n]|"")*+" *(?:[\t\r\n]|$))', re.MULTILINE)
csv.field_size_limit(50_000_000)


def delimiter_of(head: str) -> str | None:
    """The separator under which one of the first lines is the best header."""
    first, *others = islice(lines_of(head.lstrip()), _HEADER_WITHIN)
    # Further down, such a line is a heading in prose.
    lines = [first, *(line for line in others if _fields_in([line]).isdisjoint({"title", "abstract"}))]
    scores = {
        delimiter: max((_score(next(csv.reader([line], delimiter=delimiter), [])) for line in lines), default=0)
        for delimiter in ",\t;|"
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def read_text(text: str, delimiter: str) -> Iterator[Placed]:
    yield from _read_rows(_rows(text, delimiter), "line")


def read_workbook(data: bytes) -> Iterator[Placed]:
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = {
            name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names
        }
    except CalamineError as error:
        raise BadFile(f"it is not a readable workbook ({error}); save it again as .xlsx") from error
    tables = {name: [[str(cell).replace("\0", "") for cell in row] for row in rows] for name, rows in sheets.items()}
    tables = {name: rows for name, rows in tables.items() if any(map(_score, rows[:_HEADER_WITHIN]))}
    if not tables:
        raise BadFile(_NO_HEADER)
    for name, rows in tables.items():
        yield from _read_rows(enumerate(rows, 1), f"sheet {name}, row")


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    quote = None if delimiter == "\t" and _quotes_nothing(text) else '"'
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from lines_of(text)
        ended = True

    reader = csv.reader(lines(), delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    start, width = 1, 0
    for row in reader:
        if ended:
            raise BadFile(f"a quotation mark in the row at line {start} is never closed; export it again")
        if 1 < len(row) < width and not text.endswith("\n") and reader.line_num > text.count("\n"):
            raise BadFile(f"it ends in the middle of the row at line {start}; export it again")
        yield start, row
        start, width = reader.line_num + 1, len(row)


def _quotes_nothing(text: str) -> bool:
    """Web of Science and RefWorks write a row a line, so a quotation mark that opens one of their titles is text."""
    header, *rows = (line.count("\t") for line in lines_of(text) if line.strip())
    whole_lines = text.endswith(("\n", "\r")) and all(tabs >= header > 0 for tabs in rows)
    return whole_lines and bool(_STRAY_QUOTE.search(text))


def _fields_in(row: Iterable[str]) -> set[str]:
    return {field for field, _ in columns.fields_of(tuple(row))}


def _score(row: list[str]) -> int:
    found = _fields_in(row)
    return len(found) if found & _NEEDED else 0


def _read_rows(rows: Iterable[tuple[int, list[str]]], unit: str) -> Iterator[Placed]:
    rows = iter(rows)
    top = list(islice(rows, _HEADER_WITHIN))
    if _has_a_field_a_row([row for _, row in top]):
        yield from _read_fields(chain(top, rows), unit)
        return
    # A title above the table can be the single word "Abstracts", so the fullest header wins.
    at = max(range(len(top)), key=lambda index: _score(top[index][1]))
    header = top[at][1]
    if "NCT Number" in header and not _fields_in(header) & {"abstract", "pmid", "doi"}:
        raise BadFile("it is ClinicalTrials.gov's CSV, which lacks the references; download the studies as JSON")
    for part in (top[at + 1 :], rows):
        for number, row in part:
            if any(map(str.strip, row)) and row != header:
                yield from attempt(f"{unit} {number}", partial(_items, header), row)


def _has_a_field_a_row(top: list[list[str]]) -> bool:
    """Embase can write each field on a row of its own, with its name in the first cell."""
    named = [row for row in top if any(row[1:]) and row[0].isupper()]
    return any(row[0] == "TITLE" and _score(row) == 1 for row in named) and len(_fields_in(row[0] for row in named)) > 1


def _read_fields(rows: Iterable[tuple[int, list[str]]], unit: str) -> Iterator[Placed]:
    """Each record begins with its title. Only authors fill several cells; a PMID has a link beside it."""
    place, cells = "", dict[str, str]()
    for number, (name, *values) in ((number, row) for number, row in rows if any(row[1:])):
        if name == "TITLE":
            if place:
                yield from attempt(place, partial(_items, list(cells)), list(cells.values()))
            place, cells = f"{unit} {number}", {}
        cells[name] = values[0] if _fields_in([name]) & {"pmid", "doi"} else "; ".join(filter(None, values))
    yield from attempt(place, partial(_items, list(cells)), list(cells.values()))


def _items(header: list[str], row: list[str]) -> list[Item]:
    if any(map(str.strip, row[len(header) :])):
        raise BadRecord(f"it has {len(row)} cells under {len(header)} headings; quote the text that holds a separator")
    values = columns.by_field(header, [cell.strip() for cell in row])
    label = values.get("title", row[0] if values.keys().isdisjoint({"pmid", "doi"}) else "")
    if "abstract" not in values and re.fullmatch(r"(grand )?(totals?|sum)\W*|\W+", label.strip().lower()):
        return []
    for field in values.keys() & {"title", "abstract"}:
        values[field] = from_html(values[field])
    return [columns.record("table", values)]
