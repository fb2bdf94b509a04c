"""What a monitor must know before trusting the rules, gravest first."""

from collections.abc import Iterator
from typing import NamedTuple

from services.protocols.citation import page_name, page_ranges
from services.protocols.report.review import Review
from services.protocols.rules.rule import CATEGORIES

_FINDINGS_SHOWN = 2


class Notice(NamedTuple):
    # None for one that concerns every category.
    category: str | None
    heading: str
    text: str
    reference: str = ""


def notices(review: Review) -> list[Notice]:
    return [*_unread(review), *_unfinished(review), *_schedule(review), *_withheld(review), *_checks(review)]


def _unread(review: Review) -> Iterator[Notice]:
    dossier = review.dossier
    if dossier.unread_pages:
        pages = page_ranges(place.page for place in dossier.unread_pages)
        yield Notice(None, "Unread pages", f"No rule comes from {pages}: pictures that no model has read.")
    if pictured := [page.number for page in dossier.text.pages if page.pictured]:
        text = f"A model read {page_ranges(pictured)} from a picture. Rules from there are checked only against that."
        yield Notice(None, "Pages read from a picture", text)
    if recognised := set(dossier.data.get("recognised_pages", ())) - set(pictured):
        text = f"The text of {page_ranges(recognised)} is a hidden layer over a picture, and may have lost characters."
        yield Notice(None, "OCR text", f"{text} Check the numbers in rules from there against the page.")
    if struck := [place.page for place in dossier.schedule.struck_pages]:
        yield Notice(None, "Struck-out text", f"No rule comes from the words struck out on {page_ranges(struck)}.")


def _unfinished(review: Review) -> Iterator[Notice]:
    unfinished = review.dossier.unfinished
    for id, category in CATEGORIES.items():
        if why := unfinished.get(category.step):
            lacks = "No footnote details or cross-visit rules" if id == "SOA" else f"No rules for {category.label}"
            yield Notice(id, "Not read", f"{lacks}: {category.step} {why}")
        elif id != "SOA" and not review.assembly.of(id):
            yield Notice(id, "No rules", f"No rule for {category.label} was found in the sections mapped to it.")
    if (why := unfinished.get("read_protocol_crops")) and any(page.pictured for page in review.dossier.text.pages):
        yield Notice("SOA", "No vote", f"Scanned tables were read only once: read_protocol_crops {why}")


def _schedule(review: Review) -> Iterator[Notice]:
    dossier = review.dossier
    if not review.ontology.tables:
        where = "the pages that were read" if dossier.unread_pages else "this PDF"
        yield Notice("SOA", "No schedule", f"No table in {where} sets procedures against visits.")
    for occasion in review.ontology.occasions:
        for later in occasion.variants:
            first = occasion.column
            pages = [page_name(visit.place.page, visit.place.printed_page) for visit in (first, later)]
            text = f'{occasion.code} is headed "{first.label}" on {pages[0]}, but "{later.label}" on {pages[1]}.'
            yield Notice("SOA", "The protocol disagrees with itself", text)
    for each in dossier.disagreements:
        if not (each.has_majority or each.filled):
            text = f'Only one of two readings has a mark for "{each.procedure}" at {each.visit}. It has no rule.'
            yield Notice("SOA", "Possible mark", text, page_name(each.place.page, each.place.printed_page))
    for table, verification in zip(dossier.drawn.tables, dossier.verifications, strict=True):
        for visit in map(table.visits.__getitem__, verification.divided_columns):
            text = f'The picture has a line down the column "{visit.label}", which was read as one visit.'
            yield Notice("SOA", "Possible visit", text, page_name(visit.place.page, visit.place.printed_page))
        for cell in verification.discrepancies:
            if not cell.text and cell.place.page not in dossier.readings:
                names = f'"{table.procedures[cell.procedure].name}" at {table.visits[cell.visit].name}'
                where = page_name(cell.place.page, cell.place.printed_page)
                yield Notice("SOA", "Possible mark", f"{cell.doubt} It is that of {names}.", where)
    yield from (Notice("SOA", "Readings differ", text) for text in review.crop_corrections)
    yield from (Notice("SOA", "Footnote", text) for text in review.footnote_faults)
    for table in review.ontology.tables:
        if table.redactions:
            where = page_ranges(place.page for place in table.redactions)
            yield Notice("SOA", "Redacted", f'Black boxes hide parts of "{table.title}" ({where}), perhaps whole rows.')
    for table in dossier.schedule.reprints:
        text = f'"{table.title}" ({page_ranges(table.pages)}) is a reprint in a summary of changes, and has no rules.'
        yield Notice("SOA", "Left out", text)


def _withheld(review: Review) -> Iterator[Notice]:
    for category, drafts in review.assembly.withheld.items():
        for draft in drafts:
            cause = " ".join(draft.problems) if draft.citation else "Its quote is not in the protocol."
            text = f'The draft of "{draft.title}" failed its checks, so read the protocol for it. {cause}'
            yield Notice(category, "Withheld", text, str(draft.citation or ""))


def _checks(review: Review) -> Iterator[Notice]:
    if (accuracy := review.accuracy) and not accuracy["passed"]:
        text = f"A second reading upheld only {accuracy['correct']} of {accuracy['sampled']} rules drawn at random."
        yield Notice(None, "Low accuracy", f"{text} Check all the rules before you use them.", "accuracy_report.json")
    for family in review.consistency["procedures"]:
        for text in family["inconsistencies"]:
            yield Notice("SOA", "Details differ", f"{family['procedure']}: {text}", "consistency_report.json")
    if odd := [_first_few(each["findings"]) for each in review.heuristics if each["findings"]]:
        yield Notice("SOA", "Odd in the schedule", "\n".join(odd), "gaps_report.json")


def _first_few(findings: list[str]) -> str:
    more = len(findings) - _FINDINGS_SHOWN
    return " ".join(findings[:_FINDINGS_SHOWN]) + f" And {more} more of this kind." * (more > 0)
