"""A user's own list, which is also the form of the starter lists."""

import re

from services.vocabularies.entries import LONGEST_NAME, Entry
from services.vocabularies.spelling import KINDS, Kind, term_key
from services.vocabularies.tables import Sheets, headings, plain

_CODES = ("code", "ncit", "unii", "meddra", "oncotree", "doid")
_KINDS: dict[str, Kind] = {kind: kind for kind in KINDS}
_KINDS |= {"toxicity": "adverse_event", "ae": "adverse_event", "cancer": "disease"}


def read_own_list(sheets: Sheets, kind: Kind | None) -> list[Entry]:
    """`kind` is for the rows that give none. Raises ValueError for the first row at fault."""
    entries = []
    for sheet, rows in sheets.items():
        header: list[str] = []
        for number, row in enumerate(rows, 1):
            if not header or headings(row) == header:
                header = headings(row) if "name" in headings(row) else []
            elif any(row):
                try:
                    entries.append(_entry(header, row, kind))
                except ValueError as error:
                    raise ValueError(f"row {number}{sheet and f' of sheet {sheet}'} {error}") from None
    if not entries:
        raise ValueError("it is no publisher's file that is known, and has no rows under a `name` heading")
    return entries


def _entry(header: list[str], row: list[str], default: Kind | None) -> Entry:
    if any(row[len(header) :]):
        raise ValueError("has more cells than headings; separate synonyms with |")
    cells = {heading: cell for heading, cell in zip(header, row, strict=False) if cell}
    kind = _KINDS.get(plain(cells["kind"]).removesuffix("s")) if "kind" in cells else default
    if kind is None:
        raise ValueError(f"needs a `kind` of {', '.join(KINDS)}; give it in that column or with --kind")
    if not term_key(kind, cells.get("name", "")):
        raise ValueError("has no name")
    listed = "|".join(cell for heading, cell in zip(header, row, strict=False) if heading == "synonyms")
    # A comma with no space after it is part of a name, as in 2,6-diaminopurine.
    synonyms = [name.strip() for name in re.split(r"[|;\n]" if re.search(r"[|;\n]", listed) else ", ", listed)]
    if max(map(len, [cells["name"], *synonyms])) > LONGEST_NAME:
        raise ValueError(f"has a name of more than {LONGEST_NAME} characters; shorten it")
    domain = (plain(cells.get("domain", "")) or None) if kind == "endpoint" else cells.get("domain")
    codes = {system: cells[system] for system in _CODES if system in cells}
    return Entry(kind, cells["name"], [name for name in synonyms if name], codes, domain)
