"""A paper is all the records that describe it. Its row in `publications` holds the best of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from services.sources.records import ATTACHED, PUBMED_FORMATS, Notice, Record
from services.sources.wording import is_within, terms

_TRUST = {"pubmed_xml": 3, "medline": 3, "jats": 2, "europepmc": 2}
_RETRACTED_TITLE = re.compile(
    r"\W*(?:retracted(?: article)?\s*[:\]]|RETRACTED\b)|.*[\[(]retracted(?: article|[\])])", re.I
)
_RETRACTED_TYPES = {"retracted publication", "retracted"}


@dataclass(slots=True, eq=False)
class Copy:
    """A record with where it came from: a row of `source_records`."""

    record: Record
    source: str
    imported_at: datetime
    title_key: int
    id: int | None = None
    kept_apart: bool = False


@dataclass(slots=True, eq=False)
class Paper:
    """Its copies are in order of import."""

    copies: list[Copy] = field(default_factory=list)
    id: int | None = None
    # The columns as they are stored; empty for a paper that is not stored yet.
    stored: dict[str, Any] = field(default_factory=dict)
    has_answers: bool = False
    merged_into: "Paper | None" = None

    @property
    def current(self) -> "Paper":
        return self.merged_into.current if self.merged_into else self

    @property
    def row(self) -> int:
        """The id of the publication that holds it, once that is saved."""
        id = self.current.id
        assert id is not None
        return id

    @property
    def pmid(self) -> str | None:
        return next((copy.record.pmid for copy in self.copies if copy.record.pmid), None)

    def columns(self, notices: Sequence[tuple[Notice, datetime]] = ()) -> dict[str, Any]:
        best = self.copies[0].record if len(self.copies) == 1 else _best_of(self.copies)
        retracted = any(_says_retracted(copy.record) for copy in self.copies)
        return {
            "pmid": best.pmid,
            "doi": best.doi,
            "title": best.title,
            "abstract": best.abstract or None,
            "full_text": best.full_text or None,
            "journal": best.journal or None,
            "year": best.year,
            "authors": best.authors,
            "publication_types": best.publication_types,
            "api_registry_records": best.registry_records,
            "retracted": retracted or any(notice.kind == "retraction" for notice, _ in notices),
            "notices": sorted({_named(notice) for notice, _ in notices if notice.kind != "deletion"}),
            "hidden": any(self._is_deleted_by(notice, at) for notice, at in notices if notice.kind == "deletion"),
        }

    def _is_deleted_by(self, notice: Notice, imported_at: datetime) -> bool:
        """PubMed can delete one version of several, and can bring a deleted record back with a later date."""
        own = [copy for copy in self.copies if copy.record.format in PUBMED_FORMATS]
        last_known = max([notice.revised, *(copy.record.revised for copy in own if copy.imported_at <= imported_at)])
        return not any(
            copy.record.version > int(notice.reference) or (copy.record.revised > (notice.revised or last_known or "9"))
            for copy in own
        )


def _rank(copy: Copy) -> tuple[int, int, str, bool]:
    record = copy.record
    # MEDLINE text writes 10^9 as 10(9), so XML of the same day is better.
    return _TRUST.get(record.format, 1), record.version, record.revised, record.format == "pubmed_xml"


def _best_of(copies: list[Copy]) -> Record:
    """Each field from the most trusted record that has it. Of equals, the first source's latest word counts."""
    sources = ["" if copy.record.format in PUBMED_FORMATS else copy.source for copy in copies]
    order = sorted(range(len(copies)), key=lambda at: (_rank(copies[at]), -sources.index(sources[at]), at))
    ranked = [copies[at].record for at in reversed(order)]
    names = [name for name in Record.__dataclass_fields__ if any(getattr(record, name) for record in ranked)]
    best = Record(**{name: next(filter(None, (getattr(record, name) for record in ranked))) for name in names})
    best.title = _best_text(copies, lambda record: record.title)
    best.abstract = _best_text(copies, lambda record: record.abstract)
    best.full_text = next((copy.record.full_text for copy in copies if copy.source == ATTACHED), best.full_text)
    return best


def _named(notice: Notice) -> str:
    return f"{notice.kind} {'pmid:' if notice.reference.isdecimal() else ''}{notice.reference}".strip()


def _says_retracted(record: Record) -> bool:
    if "etracted" not in record.title.lower() and "etracted" not in "".join(record.publication_types).lower():
        return False
    types = {kind.lower() for kind in record.publication_types}
    return bool(types & _RETRACTED_TYPES or _RETRACTED_TITLE.match(record.title))


def _best_text(copies: list[Copy], text_of: Callable[[Record], str]) -> str:
    best = copies[0]
    for copy in copies[1:]:
        if _replaces(copy, text_of(copy.record), best, text_of(best.record)):
            best = copy
    return text_of(best.record)


def _replaces(new: Copy, new_text: str, old: Copy, old_text: str) -> bool:
    """Whether a later copy's text is a revision or an improvement. Changing the text runs the paper's steps again."""
    if not (new_text and old_text):
        return bool(new_text)
    if new_text == old_text:
        return _rank(new) > _rank(old)
    ours, theirs = terms(new_text), terms(old_text)
    if _is_excerpt(theirs, ours):
        return _rank(new) >= _rank(old) or _rank(new)[0] < _rank(old)[0]
    if _rank(new) != _rank(old):
        revises = new.record.format in PUBMED_FORMATS and old.record.format in PUBMED_FORMATS
        better = (revises or not _is_excerpt(ours, theirs)) and (
            ours != theirs or new_text.count("^") > old_text.count("^")
        )
        return _rank(new) > _rank(old) and better
    if new.source == old.source and new.imported_at > old.imported_at:
        return not _is_excerpt(ours, theirs)
    if is_within(ours, theirs):
        return False
    return is_within(theirs, ours) or len(ours) >= len(theirs) * (
        0.5 if new.record.format == old.record.format else 1.1
    )


def _is_excerpt(part: Sequence[str], whole: Sequence[str]) -> bool:
    return len(part) < 0.8 * len(whole) and is_within(part, whole)
