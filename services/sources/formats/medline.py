"""MEDLINE text, which PubMed saves as .txt or .nbib."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from services.sources import fields
from services.sources.markup import from_html
from services.sources.records import BadFile, Item, Notice, Placed, Record, attempt

START = re.compile(r"^PMID[-–—]\s?\d", re.MULTILINE)
_TAGGED = re.compile(r"\ufeff?(?=.{4}[-–—])([A-Z]{2,4})\s*[-–—](?:\s|$)(.*)")
_NOTICES_IN = {"RIN": "retraction", "EIN": "erratum", "ECI": "concern"}
_NOTICES_OF = {"ROF": "retraction", "EFR": "erratum", "ECF": "concern"}

Tags = defaultdict[str, list[str]]


def read(lines: Iterable[str]) -> Iterator[Placed]:
    tags: Tags = defaultdict(list)
    place, line, values, has_source_lines = "", "", [""], False
    for number, line in enumerate(lines, 1):
        if match := _TAGGED.match(line):
            if match[1] == "PMID":
                if place:
                    has_source_lines = "SO" in tags
                    yield from attempt(place, _items, tags)
                place, tags = f"line {number}", defaultdict(list)
            values = tags[match[1]]
            values.append(match[2].strip())
        elif line.strip():
            values[-1] = f"{values[-1]} {line.strip()}"
    # PubMed ends each article with its SO line, and each line with a line break.
    if "SO" not in tags and "BTI" not in tags and (has_source_lines or ("OWN" in tags and not line.endswith("\n"))):
        raise BadFile(f"it ends in the middle of the record at {place}; export it again")
    yield from attempt(place, _items, tags)


def _items(tags: Tags) -> list[Item]:
    def first(*names: str) -> str:
        return next((tags[name][0] for name in names if tags[name]), "")

    own_ids = [value for value in tags["AID"] + tags["LID"] if value.endswith("[doi]")]
    record = Record(
        "medline",
        pmid=fields.pmid(first("PMID")),
        revised=first("LR"),
        version=int(first("VER")) if first("VER").isdecimal() else 1,
        doi=fields.doi(" ".join(own_ids)),
        title=from_html(first("TI", "TT", "BTI")),
        abstract=from_html("\n".join(tags["AB"]) or first("OAB")),
        authors=(tags["AU"] or tags["FAU"]) + tags["CN"],
        journal=first("JT", "TA", "BTI"),
        year=fields.year(first("DP")),
        volume=first("VI"),
        pages=first("PG"),
        publication_types=tags["PT"],
        registry_records=[
            {"name": name, "accession": accession}
            for name, _, accession in (value.partition("/") for value in tags["SI"])
            if accession
        ],
    )
    return [record, *(_notices(record.pmid, tags) if record.pmid else ())]


def _notices(pmid: str, tags: Tags) -> Iterator[Notice]:
    for tag, kind in (_NOTICES_IN | _NOTICES_OF).items():
        for citation in tags[tag]:
            other = re.search(r"PMID: *(\d+)", citation)
            if tag in _NOTICES_IN:
                yield Notice(pmid, kind, other[1] if other else citation)
            elif other:
                yield Notice(other[1], kind, pmid)
