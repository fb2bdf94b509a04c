"""A record from named values: a table's row or a JSON object."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from services.sources import fields
from services.sources.records import BadRecord, Record

# For each field, the names that databases and reference managers give it, the most trusted first.
_NAMES = {
    "pmid": "pmid pubmedid medlinepmid pubmed pubmedpmid pmids pm",
    "doi": "doi digitalobjectidentifier doilink doiurl di do",
    "id": "id",
    "title": "title articletitle documenttitle primarytitle papertitle publicationname itemtitle ti t1 originaltitle",
    "abstract": "abstract abstractnote abstracttext abstracts ab n2 originalabstract text",
    "authors": "authors author authornames authorfullnames au firstauthor",
    "journal": "journal sourcetitle publicationtitle journalbook journaltitle journalname secondarytitle so jn",
    "year": "year publicationyear pubyear publishedyear py yr date publicationdate dateofpublication pubdate",
    "volume": "volume vl vo",
    "pages": "pages firstpage pagestart startpage bp pg",
    "types": "publicationtypes documenttype dt publicationtype itemtype pt",
    "full_text": "fulltext",
    "registry": "databank apiregistryrecords clinicaltrialnumbers",
    "extra": "extra",
}
_FIELDS = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
_NO_ABSTRACT = {"[no abstract available]", "no abstract available", "no abstract available.", "na", "n/a", "nan"}


@lru_cache(maxsize=256)
def fields_of(names: tuple[str, ...]) -> list[tuple[str, int]]:
    """Each known name's field and position, the most trusted first."""
    known = [(_FIELDS.get(re.sub(r"[\W_]", "", name.lower())), position) for position, name in enumerate(names)]
    return [(field, position) for (field, _), position in sorted((found, at) for found, at in known if found)]


def by_field(names: Iterable[str], values: list[Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for field, position in fields_of(tuple(names)):
        if position < len(values) and values[position] not in (None, ""):
            found.setdefault(field, values[position])
    return found


def record(format: str, values: Mapping[str, Any]) -> Record:
    def text(field: str) -> str:
        value = values.get(field, "")
        if isinstance(value, list | dict | bool):
            raise BadRecord(f"its {field} is not text; write it as one string")
        return str(value).strip()

    def texts(field: str) -> list[str] | None:
        value = values.get(field)
        return [_name(part) for part in value] if isinstance(value, list) else None

    own_id = text("id")
    scheme = own_id.lower().partition(":")[0]
    noted = re.search(r"\bPMID: ?(\d+)", str(values.get("extra", "")))
    return Record(
        format,
        pmid=fields.pmid(text("pmid")) or fields.pmid(own_id if scheme == "pmid" else noted[1] if noted else ""),
        doi=fields.doi(text("doi")) or fields.doi(own_id),
        accession="" if scheme in ("pmid", "doi") else own_id,
        title=text("title"),
        abstract="" if text("abstract").lower() in _NO_ABSTRACT else text("abstract"),
        full_text=_sections(values.get("full_text")) if format == "json" else [],
        authors=listed if (listed := texts("authors")) is not None else fields.authors(text("authors")),
        journal=_name(values.get("journal", "")),
        year=fields.year(text("year")),
        volume=text("volume").removesuffix(".0"),
        pages=text("pages").removesuffix(".0"),
        publication_types=listed if (listed := texts("types")) is not None else fields.listed(text("types")),
        registry_records=_registry_records(values.get("registry")),
    )


def _name(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("name") or " ".join(str(part) for part in value.values() if isinstance(part, str))
    return str(value).strip()


def _sections(value: Any) -> list[dict[str, str]]:
    parts = [value] if isinstance(value, str) else value or []
    if not isinstance(parts, list) or not all(isinstance(part, str | dict) for part in parts):
        raise BadRecord('its full_text is neither text nor a list of {"heading", "text"} sections')
    sections = [{"text": part} if isinstance(part, str) else part for part in parts]
    return [{key: _name(section.get(key) or "") for key in ("heading", "text")} for section in sections]


def _registry_records(value: Any) -> list[dict[str, str]]:
    if isinstance(value, str):
        # Embase writes "ClinicalTrials.gov (NCT01234567, NCT07654321), EudraCT (2014-005181-30)".
        return [{"name": "", "accession": found} for found in re.findall(r"[\w/-]*\d{4}[\w/-]*", value)]
    entries = value if isinstance(value, list) else []
    return [
        {"name": _name(entry.get("name", "")), "accession": _name(entry["accession"])}
        for entry in entries
        if isinstance(entry, dict) and entry.get("accession")
    ]
