"""One result of Europe PMC's search, in its `core` or `lite` form."""

from typing import Any

from services.sources import fields
from services.sources.markup import from_html
from services.sources.records import Item, Notice, Record

_NOTICES = {"retraction": "retraction", "erratum": "erratum", "expression of concern": "concern"}


def is_result(entry: dict[str, Any]) -> bool:
    return "source" in entry and not entry.keys().isdisjoint({"authorString", "pubYear", "abstractText", "inEPMC"})


def items(result: dict[str, Any]) -> list[Item]:
    issue = result.get("journalInfo", {})
    pmid = fields.pmid(str(result.get("pmid") or (result["id"] if result["source"] == "MED" else "")))
    record = Record(
        "europepmc",
        pmid=pmid,
        doi=fields.doi(result.get("doi") or ""),
        accession=f"{result['source']}:{result.get('id', '')}",
        title=from_html(result.get("title") or ""),
        abstract=from_html(result.get("abstractText") or ""),
        authors=fields.authors((result.get("authorString") or "").rstrip(".")),
        journal=issue.get("journal", {}).get("title") or result.get("journalTitle") or "",
        year=fields.year(str(result.get("pubYear") or result.get("firstPublicationDate") or "")),
        volume=str(issue.get("volume") or result.get("journalVolume") or ""),
        pages=str(result.get("pageInfo") or ""),
        publication_types=result.get("pubTypeList", {}).get("pubType") or fields.listed(result.get("pubType") or ""),
        revised=(result.get("dateOfRevision") or "").replace("-", ""),
    )
    found: list[Item] = [record]
    for comment in result.get("commentCorrectionList", {}).get("commentCorrection", []):
        name, _, direction = comment.get("type", "").lower().rpartition(" ")
        other = str(comment.get("id", "")) if comment.get("source") == "MED" else ""
        if pmid and name in _NOTICES and direction == "in":
            found.append(Notice(pmid, _NOTICES[name], other or comment.get("reference", "")))
        elif pmid and name in _NOTICES and other:
            found.append(Notice(other, _NOTICES[name], pmid))
    return found
