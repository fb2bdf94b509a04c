"""Telling the schedule in force from the copies that a summary of changes quotes."""

import re
from collections.abc import Sequence

from services.protocols.pdf.document import Page
from services.protocols.soa.schedule import Table
from services.protocols.soa.words import key

_SUMMARY = re.compile(
    r"""^(?:(?:appendix|attachment)\ \S+|[\d.]+)?\W*(?:protocol\ )?
    (?:(?:summary|description|list)\ of\ (?:\w+\ )?(?:changes|amendments?)|amendment\b.{0,40}\b(?:summary|history)
    |revised\ protocol\ sections)[^.\n]{0,60}$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_INSTRUCTION = re.compile(
    r"""^\W*(?:add|added|delete|deleted|replace|replaced\ with|was|changed?\ (?:from|to)|now\ reads?
    |(?:previously|formerly)\ read
    |(?:old|new|original|previous|revised|amended)\ (?:text|wording|table))\s*[:：]\s*$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def split_reprints(tables: Sequence[Table], pages: Sequence[Page]) -> tuple[list[Table], list[Table]]:
    """The tables in force, and the reprints. A document whose only schedule is a quoted one keeps it."""
    plain = [table for table in tables if not _INSTRUCTION.search(pages[table.pages[0] - 1].text)] or tables
    current: list[Table] = []
    for table in plain:
        if not any(_is_reprint(table, earlier, pages) for earlier in current):
            current.append(table)
    return current, [table for table in tables if table not in current]


def _is_reprint(table: Table, earlier: Table, pages: Sequence[Page]) -> bool:
    names = {key(procedure.name) for procedure in earlier.procedures}
    if sum(key(procedure.name) in names for procedure in table.procedures) < 0.6 * len(table.procedures):
        return False
    labels = {key(visit.label) for visit in earlier.visits}
    same_visits = sum(key(visit.label) in labels for visit in table.visits) >= 0.6 * len(table.visits)
    same_title = key(table.title) in key(earlier.title) or key(earlier.title) in key(table.title)
    between = pages[earlier.pages[-1] : table.pages[0]]
    return same_visits and same_title and any(_SUMMARY.search(page.text) for page in between)
