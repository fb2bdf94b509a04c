"""A record from named values: a table's row or a JSON object."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from services.sources import fields
from services.sources.records import BadRecord, Record

# For each field, the names that databases and reference managers give it, the most trusted first.
_NAMES = {
    "pmid": "pmid pubmedid medlinepmid pubmed pubmedpmid pubmedidpmid idspmid pmids pm",
    "doi": "doi digitalobjectidentifier itemdoi doilink doiurl di do",
    "id": "id",
    "title": "title articletitle documenttitle primarytitle titleprimary papertitle studytitle publicationname"
    " itemtitle ti t1 originaltitle titel titre título titulo",
    "abstract": "abstract abstractnote abstracttext abstracts ab n2 originalabstract"
    " zusammenfassung résumé resumen resumo text",
    "authors": "authors author authornames authorfullnames authorsprimary authorshipsauthordisplayname contributors au"
    " firstauthor",
    "journal": "journal sourcetitle publicationtitle journalbook journaltitle journalname secondarytitle periodicalfull"
    " containertitle primarylocationsourcedisplayname pubtitle jn so",
    "source": "source publication",
    "year": "year publicationyear pubyear publishedyear py yr date publicationdate dateofpublication pubdate issued",
    "volume": "volume bibliovolume vl vo",
    "pages": "pages page pagination firstpage pagestart startpage bibliofirstpage bp pg",
    "types": "publicationtypes documenttype doctype doctypes dt publicationtype itemtype pt",
    "retracted": "retracted isretracted",
    "full_text": "fulltext",
    "registry": "databank apiregistryrecords clinicaltrialnumbers ctgovid",
    "extra": "extra",
    "link": "url links link",
    "key": "key",
    "database": "database db longdbname",
    "accession": "accessionnumber uniqueidentifier ui an",
}
_FIELDS = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}

_PLAIN_PMID = re.compile(r"\d{1,8}(?:\.0)?")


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
    types = listed if (listed := texts("types")) is not None else fields.listed(text("types"))
    retracted = str(values.get("retracted")).lower() in ("true", "yes", "1")
    # "Source" is the journal in a table that also has its volume; elsewhere it names a database.
    source = values.get("source", "") if format == "table" and "volume" in values else ""
    return Record(
        format,
        pmid=_pmid(text("pmid") or (own_id if scheme == "pmid" else ""), values),
        doi=fields.doi(text("doi")) or fields.doi(own_id),
        accession="" if scheme in ("pmid", "doi") else own_id,
        title=text("title"),
        abstract=fields.abstract(text("abstract")),
        full_text=_sections(values.get("full_text")) if format == "json" else [],
        authors=listed if (listed := texts("authors")) is not None else fields.authors(text("authors")),
        journal=_name(values.get("journal", source)),
        year=fields.year(str(values.get("year", ""))),
        volume=text("volume").removesuffix(".0"),
        pages=text("pages").removesuffix(".0"),
        publication_types=types + ["Retracted Publication"] * retracted,
        registry_records=_registry_records(values.get("registry")),
    )


def _pmid(given: str, values: Mapping[str, Any]) -> str | None:
    """From its own column, or else from where Zotero, a vendor of MEDLINE or a link has it."""
    key, extra, database, accession, link = (
        str(values.get(name, "")) for name in ("key", "extra", "database", "accession", "link")
    )
    # Rayyan's PMID column can hold any database's accession number.
    if key.startswith("rayyan-") and not _PLAIN_PMID.fullmatch(given):
        given = ""
    if pmid := fields.pmid(given):
        return pmid
    if noted := re.search(r"\bPMID: ?(\d+)", extra):
        return fields.pmid(noted[1])
    if "medline" in database.lower() and "embase" not in database.lower() and _PLAIN_PMID.fullmatch(accession):
        return fields.pmid(accession)
    return fields.linked_pmid(link)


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
