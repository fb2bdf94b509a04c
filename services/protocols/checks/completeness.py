"""Whether every cell, visit, footnote and criterion has reached a rule."""

from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from services.protocols.citation import page_name
from services.protocols.ontology import Ontology
from services.protocols.rules.assembly import Assembly
from services.protocols.soa.footnotes import markers_in
from services.protocols.soa.schedule import Footnote
from services.protocols.soa.words import key
from services.protocols.text import Text
from services.protocols.topics import words_of


def coverage(ontology: Ontology, assembly: Assembly) -> dict[str, Any]:
    covered = {mark for rule in assembly.rules if rule.kind == "procedure" for mark in rule.marks}
    first_rules = {rule.visit: rule for rule in reversed(assembly.rules)}
    marks = list(ontology.marks)
    return {
        "cells": len(marks),
        "cells_covered": len(covered),
        "cells_without_rule": [f"{m.occasion.code}: {m.activity.name}" for m in marks if m not in covered],
        "visits": len(ontology.occasions),
        "visits_with_check_in_first": sum(first_rules[each.code].kind == "check_in" for each in ontology.occasions),
        "procedures_with_no_mark": [activity.name for activity in ontology.activities if not activity.marks],
    }


def criteria(assembly: Assembly) -> dict[str, int]:
    """How many have a rule. Where a protocol has several lists, a number counts once in each."""
    found = {(rule.citation.section, r.kind, r.number) for rule in assembly.rules if (r := rule.criterion)}
    return {kind: sum(each[1] == kind for each in found) for kind in ("inclusion", "exclusion")}


def footnote_faults(ontology: Ontology, assembly: Assembly, text: Text) -> Iterator[str]:
    """Markers with no text, texts that reach no rule, and texts that are not those of their page."""
    printed = "\n".join(note for rule in assembly.rules for note in rule.footnotes)
    for table in ontology.tables:
        for marker in sorted(markers_in(table) - {note.marker for note in table.footnotes}):
            yield f'The text of footnote {marker} of "{table.title}" (PDF page {table.pages[0]}) was not found.'
        for note in table.footnotes:
            if not note.marker or note.marker == "X":
                continue
            named = f"Footnote {note.marker} on {page_name(note.place.page, note.place.printed_page)}"
            if note.text not in printed:
                yield f'{named} belongs to no filled cell and no visit: "{note.text}"'
            if not _is_on_its_page(note, text):
                yield f"{named} does not read as the page's text does. Compare it with the page."


def _is_on_its_page(note: Footnote, text: Text) -> bool:
    """By its words, since the page's text may have them in another order, and it may run on to the next page."""
    start, end = text.span(note.place.page, note.place.page + 1)
    page = key(normalize("NFKC", text.whole[start:end]))
    return all(word in page for word in words_of(normalize("NFKC", note.text)))
