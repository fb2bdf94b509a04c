"""The monitor's workbook: a sheet for each category, with its notices above its rules."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from services.exports.workbook import Shaded, Sheet, write_workbook
from services.protocols.golden.golden_set import NOTICE
from services.protocols.report.notices import Notice
from services.protocols.report.review import Review
from services.protocols.rules.rule import CATEGORIES

_COLUMNS = {
    "KRI ID": 20,
    "KRI name": 30,
    "Rule": 80,
    "Protocol reference": 48,
    "Footnotes": 70,
    "Description": 36,
    "Check": 24,
}
_AMBER, _GREY, _PALE_BLUE = "FFE699", "E7E6E6", "DDEBF7"


def workbook(review: Review, notices: Sequence[Notice]) -> bytes:
    file = BytesIO()
    sheets = []
    for id, category in CATEGORIES.items():
        # Only a schedule has footnotes, so elsewhere their column need not take room.
        columns = _COLUMNS if id == "SOA" else _COLUMNS | {"Footnotes": 12}
        sheets.append(Sheet(category.sheet, columns, _rows(review, id, notices)))
    write_workbook(file, sheets, review.title)
    return file.getvalue()


def _rows(review: Review, category: str, notices: Sequence[Notice]) -> Iterator[Sequence[object] | Shaded]:
    def shaded(notice: Notice, colour: str) -> Shaded:
        return Shaded([NOTICE, notice.heading, notice.text, notice.reference, None, None, None], colour)

    own = [shaded(notice, _AMBER) for notice in notices if notice.category in (None, category)]
    named = "\n".join(filter(None, [review.title, review.identity.get("title")]))
    protocol = shaded(Notice(None, "Protocol", named, review.dossier.protocol.file_name), _GREY)
    own.insert(1 if review.dossier.unread_pages else 0, protocol)
    yield from own
    for rule in review.assembly.of(category):
        details = (f"Detail: {citation}" for citation in rule.detail_citations)
        references = "\n".join([str(rule.citation), *dict.fromkeys(details)])
        check = " ".join(rule.doubts) or rule.verdict
        row = [rule.id, rule.name, rule.text, references, "\n".join(rule.footnotes) or None, rule.description, check]
        colour = _AMBER if rule.doubts else _PALE_BLUE if rule.kind == "check_in" else None
        yield Shaded(row, colour) if colour else row
