"""JSON and JSON Lines: plain publications, Europe PMC results and ClinicalTrials.gov studies."""

from collections.abc import Iterator
from typing import Any

import orjson

from services.sources.formats import clinical_trials, columns, europepmc
from services.sources.markup import from_html, has_markup
from services.sources.records import BadFile, BadRecord, Item, Placed, Rejection, attempt
from services.text import lines_of, parse_json

_FACTS = {"measurements", "comparisons", "adverse_events"}


def read(text: str) -> Iterator[Placed]:
    try:
        document = parse_json(text)
    except orjson.JSONDecodeError as error:
        if not is_json_lines(text):
            raise BadFile(f"it is not whole, valid JSON ({error}); download it again") from error
        yield from _read_lines(text)
    else:
        yield from read_document(document)


def read_document(document: Any) -> Iterator[Placed]:
    for number, entry in enumerate(_entries(document), 1):
        yield from attempt(f"record {number}", _items, entry)


def is_json_lines(text: str) -> bool:
    """An indented document has no object that both begins and ends on one line, at the margin."""
    return any(line.startswith("{") and line.rstrip().endswith("}") for line in lines_of(text))


def _read_lines(text: str) -> Iterator[Placed]:
    for number, line in enumerate(lines_of(text), 1):
        if not line.strip():
            continue
        try:
            entries = _entries(parse_json(line.lstrip("\ufeff")))
        except orjson.JSONDecodeError as error:
            yield (
                f"line {number}",
                Rejection(f"it is not valid JSON ({error.msg}, column {error.colno}); mend the line"),
            )
            continue
        for entry in entries:
            yield from attempt(f"line {number}", _items, entry)


def _entries(document: Any) -> list[Any]:
    match document:
        case {"resultList": {"result": list(entries)}} | {"studies": list(entries)} | list(entries):
            return entries
        # As `export records` writes them.
        case {"records": list(entries)}:
            return entries
    return [document]


def _items(entry: Any) -> list[Item]:
    if not isinstance(entry, dict):
        raise BadRecord("it is not a JSON object; write each record as {...}")
    if "protocolSection" not in entry and not europepmc.is_result(entry):
        return [columns.record("json", _values(entry))]
    try:
        return [clinical_trials.trial(entry)] if "protocolSection" in entry else europepmc.items(entry)
    except (AttributeError, KeyError, TypeError) as error:
        raise BadRecord(f"it lacks the service's usual shape ({error!r}); download it again") from error


def _values(entry: dict[str, Any]) -> dict[str, Any]:
    """A record in the facts format keeps its markup, since its quotes and offsets refer to the text as it is."""
    values = columns.by_field(entry, list(entry.values()))
    for field in ("title", "abstract") if _FACTS.isdisjoint(entry) else ():
        if isinstance(text := values.get(field), str) and has_markup(text):
            values[field] = from_html(text)
    return values
