"""The evidence as a workbook: each fact in words and then in columns, and a sheet that says what was asked for."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import BinaryIO

from services.evidence.filters import Filters
from services.evidence.search import Counts
from services.exports.evidence_columns import COLUMNS
from services.exports.facts import Json
from services.exports.wording import figures_of, what_of
from services.exports.workbook import Shaded, Sheet, write_workbook

_FIRST = {
    "publication": 18,
    "title": 48,
    "year": 8,
    "trials": 15,
    "arm": 22,
    "versus": 20,
    "subgroup": 20,
    "result": 26,
    "figures": 34,
    "quote": 70,
    "verdict": 11,
}
_WIDE = ("population", "interventions", "standardized_name", "problems", "notes", "order_unclear", "key")
_WIDTHS = _FIRST | {name: 32 if name in _WIDE else max(len(name) + 4, 12) for name in COLUMNS if name not in _FIRST}
_CAUTION = "FFF2CC"


def write_evidence_workbook(file: BinaryIO, facts: Iterable[Json], filters: Filters, counts: Counts) -> None:
    about = [
        ("Made", f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"),
        *((f"Filter: {name}", value) for name, value in filters.given.items()),
        ("Facts", counts.shown.total()),
        ("Publications", len(counts.shown)),
        *((f"Left out: {reason}", facts) for reason, facts in sorted(counts.left_out.items())),
        ("Shaded rows", "Flagged, superseded, retracted or rejected, or another report may give the same result."),
    ]
    headings = {name.replace("_", " ").capitalize() if len(name) > 1 else name: n for name, n in _WIDTHS.items()}
    sheets = Sheet("Evidence", headings, map(_row, facts)), Sheet("About", {"Item": 24, "Value": 90}, about)
    write_workbook(file, sheets, "Evidence")


def _row(fact: Json) -> list[object] | Shaded:
    fact = fact | {"result": what_of(fact), "figures": figures_of(fact)}
    values = [_cell(fact.get(name)) for name in _WIDTHS]
    return Shaded(values, _CAUTION) if fact["left_out"] or "order_unclear" in fact else values


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None, microsecond=0)
    return ("yes" if value else "no") if isinstance(value, bool) else value
