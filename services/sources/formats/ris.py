"""RIS. Vendors agree on little beyond TY and ER: each has its own tags for the abstract, the DOI and the PMID."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from services.sources import fields
from services.sources.markup import from_html
from services.sources.records import BadFile, Item, Placed, Record, attempt

START = re.compile(r"^\ufeff?TY\s{1,2}[-–—]\s", re.MULTILINE)
_TAGGED = re.compile(r"\ufeff?([A-Z][A-Z0-9])(\s\s[-–—]|\s[-–—](?=\s|$))(.*)")
_TYPES = {"ABST": "Conference Abstract", "CONF": "Conference Paper", "CPAPER": "Conference Paper"}
_NAMED_PMID = re.compile(r"(?:^|\n|,\s?)(?:PMID|PUBMED|MEDLINE)[: ]+(\d{1,9})\b", re.IGNORECASE)
# Notes also cite comments and errata by PMID; the record's own begins a line, or follows CINAHL's journal ID.
_NOTED_PMID = re.compile(r"(?:^|NLM UID: \w+\. )PMID: ?(?:NLM)?(\d{1,9})\b", re.MULTILINE)

Tags = defaultdict[str, list[str]]


def read(lines: Iterable[str]) -> Iterator[Placed]:
    tags: Tags = defaultdict(list)
    place, values, narrow = "", [""], False
    for number, line in enumerate(lines, 1):
        match = _TAGGED.match(line)
        if match and match[1] == "TY":
            narrow = len(match[2]) == 2
            if "TY" in tags:
                yield from attempt(place, items, tags)
            if "TY" in tags or not _is_record(tags):
                tags = defaultdict(list)
        # "OS - overall survival" can begin a wrapped line, so a tag with one space counts only where TY has one too.
        if not match or (len(match[2]) == 2 and not narrow):
            if tags and line.strip():
                values[-1] = f"{values[-1]}\n{line.strip()}".lstrip()
        elif match[1] == "ER":
            if _is_record(tags):
                yield from attempt(place, items, tags)
            tags, values = defaultdict(list), [""]
        else:
            place = place if tags else f"line {number}"
            values = tags[match[1]]
            values.append(match[3].strip())
    if _is_record(tags):
        raise BadFile(f"it ends in the middle of the record at {place}, before its ER line; export it again")


def _is_record(tags: Tags) -> bool:
    """Links stand between some vendors' records, and a record's TY can come late or be lost where files were joined."""
    return not tags.keys().isdisjoint(("TY", "TI", "T1", "AB", "N2"))


def items(tags: Tags) -> list[Item]:
    def every(*names: str) -> list[str]:
        return list(dict.fromkeys(value for name in names for value in tags[name] if value))

    def first(*names: str) -> str:
        return next(iter(every(*names)), "").replace("\n", " ")

    links = [link for link in every("L2", "UR") if "doi.org/" in link]
    record = Record(
        "ris",
        pmid=_pmid(tags),
        doi=next(filter(None, map(fields.doi, every("DO", "DI", "L3", "M3") + links)), None),
        title=from_html(first("TI", "T1", "CT", "BT", "ST")),
        abstract=fields.abstract(from_html("\n".join(every("AB", "N2")))),
        authors=[name for value in every("AU") or every("A1") for name in value.split("\n")],
        journal=first("JF", "T2", "JO", "JA", "J2", "J1"),
        year=fields.year(" ".join(every("PY", "Y1", "DA"))),
        volume=first("VL"),
        pages="-".join(filter(None, (first("SP"), first("EP")))),
        publication_types=[
            kind for value in every("M3", "PT") if not fields.doi(value) for kind in fields.listed(value)
        ]
        + [_TYPES[kind] for kind in every("TY") if kind in _TYPES],
    )
    return [record]


def _pmid(tags: Tags) -> str | None:
    """A bare number is a PMID only in the tag where the record's vendor keeps them: others number records too."""
    vendor = " ".join(tags["DB"] + tags["DP"] + tags["UR"] + tags["L2"]).lower()
    database = " ".join(tags["DB"] + tags["DP"]).lower()
    names = ["PM"]
    if "embase" in vendor:
        names += ["C5"]
    elif "scopus" in vendor:
        names += ["C2"]
    elif re.search(r"\b(nlm|pubmed|medline|cmedm|mdc|mnh)\b", database) or re.search(r"&d=(med|prem|mes)", vendor):
        # Ovid keeps it in ID, where a reference manager keeps its own row number.
        names += ["AN", "ID"] if "ovid" in database + vendor and not tags["AN"] and tags["T1"] else ["AN"]
    for value in (value for name in names for value in tags[name]):
        if re.fullmatch(r"\d{1,9}(?: \[http\S*\])?", value):
            return fields.pmid(value)
    named = _NAMED_PMID.search("\n".join(tags["AN"] + tags["C3"] + tags["C2"] + tags["PM"] + tags["U2"]))
    match = named or _NOTED_PMID.search("\n".join(tags["N1"]))
    return fields.pmid(match[1]) if match else fields.linked_pmid(" ".join(tags["UR"] + tags["L2"]))
