"""The JSON and CSV files, by name."""

from collections import Counter
from io import StringIO
from typing import Any

from services.exports.formats import write_csv
from services.protocols.checks.completeness import criteria
from services.protocols.ontology import Ontology
from services.protocols.report.review import Review
from services.protocols.rules.rule import CATEGORIES

COMPARISON_FILES = ("comparison_report.json", "comparison_verified.json")


def json_files(review: Review) -> dict[str, Any]:
    return {
        "manifest.json": _manifest(review),
        "soa_table.json": _soa_table(review),
        "multipass_conflicts.json": _conflicts(review),
        "ontology.json": _ontology(review),
        **{f"raw_{category}.json": _raw(review, category) for category in CATEGORIES},
        "extracted_kris.json": _extracted(review),
        "gaps_report.json": _gaps(review),
        "accuracy_report.json": _accuracy(review),
        "consistency_report.json": review.consistency,
        **dict(zip(COMPARISON_FILES, review.comparisons or (), strict=False)),
    }


def soa_csv(ontology: Ontology) -> str:
    """Procedures by visits. The first rows describe the visits."""
    rows: list[dict[str, Any]] = [
        {"procedure": f"({part})", **{each.code: getattr(each.column, part) for each in ontology.occasions}}
        for part in ("name", "timing", "window")
    ]
    for activity in ontology.activities:
        row = {"table": activity.table.title, "section": activity.row.section, "procedure": activity.name}
        for mark in activity.marks:
            markers = f" [{','.join(mark.cell.footnotes)}]" if mark.cell.footnotes else ""
            merged = " (merged)" if len(mark.span) > 1 and not mark.cell.arrow else ""
            row[mark.occasion.code] = mark.cell.text + markers + merged
        rows.append(row)
    file = StringIO()
    write_csv(file, ["table", "section", "procedure", *(each.code for each in ontology.occasions)], rows)
    return file.getvalue()


def _protocol(review: Review) -> dict[str, Any]:
    protocol = review.dossier.protocol
    return {**review.identity, "file": protocol.file_name, "sha256": protocol.sha256}


def _manifest(review: Review) -> dict[str, Any]:
    text = review.dossier.text
    sections = [
        {
            "title": section.title,
            "part": section.part,
            "first_page": text.page_at(section.start).number,
            "last_page": text.page_at(section.end - 1).number,
            "printed_page": text.page_at(section.start).printed,
            "categories": section.categories if "manifest" in review.dossier.data else None,
        }
        for section in review.dossier.sections
    ]
    return {
        "protocol": _protocol(review),
        "pages": len(text.pages),
        "unread_pages": [place.page for place in review.dossier.unread_pages],
        "pages_read_from_a_picture": [page.number for page in text.pages if page.pictured],
        "sections": sections,
    }


def _soa_table(review: Review) -> dict[str, Any]:
    by_visit = {each.code: [mark.activity.name for mark in each.marks] for each in review.ontology.occasions}
    return {**review.dossier.schedule.model_dump(mode="json"), "procedures_by_visit": by_visit}


def _conflicts(review: Review) -> dict[str, Any]:
    headers = [
        {
            "visit": each.code,
            "readings": [{"header": v.label, "page": v.place.page} for v in (each.column, *each.variants)],
        }
        for each in review.ontology.occasions
        if each.variants
    ]
    cells = [each.model_dump(mode="json") for each in review.dossier.disagreements]
    return {"cells": cells, "headers": headers, "crop_corrections": review.crop_corrections}


def _ontology(review: Review) -> dict[str, Any]:
    ontology = review.ontology
    visits = [
        {"code": each.code, "table": each.table.title, **each.column.model_dump(mode="json", exclude={"header"})}
        for each in ontology.occasions
    ]
    procedures = [
        {
            "table": each.table.title,
            **each.row.model_dump(mode="json"),
            "visits": [mark.occasion.code for mark in each.marks],
        }
        for each in ontology.activities
    ]
    notes = [{"table": t.title, **note.model_dump(mode="json")} for t in ontology.tables for note in t.footnotes]
    return {"visits": visits, "procedures": procedures, "footnotes": notes, "footnote_faults": review.footnote_faults}


def _raw(review: Review, category: str) -> dict[str, Any]:
    withheld = [
        {
            "name": draft.title,
            "text": draft.text,
            "protocol_reference": draft.citation and str(draft.citation),
            "problems": draft.problems,
        }
        for draft in review.assembly.withheld[category]
    ]
    kris = [rule.as_json() for rule in review.assembly.of(category)]
    return {"category_id": category, "complete": review.is_read(category), "kris": kris, "withheld": withheld}


def _extracted(review: Review) -> dict[str, Any]:
    return {
        "protocol": _protocol(review),
        "complete": review.is_complete,
        "unread_pages": [place.page for place in review.dossier.unread_pages],
        "counts": {category: len(review.assembly.of(category)) for category in CATEGORIES},
        "withheld": sum(map(len, review.assembly.withheld.values())),
        "kris": [rule.as_json() for rule in review.assembly.rules],
    }


def _gaps(review: Review) -> dict[str, Any]:
    dossier = review.dossier
    verified = [
        {
            "table": table.title,
            **each.model_dump(mode="json"),
            "divided_columns": [table.visits[index].label for index in each.divided_columns],
        }
        for table, each in zip(dossier.drawn.tables, dossier.verifications, strict=True)
    ]
    return {
        "unread_pages": [place.page for place in dossier.unread_pages],
        "unfinished_steps": dossier.unfinished,
        "coverage": review.coverage,
        "criteria": criteria(review.assembly) if review.is_read("ELIG") else None,
        "footnote_faults": review.footnote_faults,
        "table_verification": verified,
        "heuristics": review.heuristics,
    }


def _accuracy(review: Review) -> dict[str, Any]:
    verdicts = Counter(rule.verdict for rule in review.assembly.rules)
    withheld = sum(map(len, review.assembly.withheld.values()))
    return {"every_rule": {"rules": verdicts.total(), **verdicts, "withheld": withheld}, "sample": review.accuracy}
