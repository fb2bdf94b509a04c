"""What footnotes and sections add to the grid: details of its procedures and visits, and rules across visits."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.protocols.ontology import Ontology
from services.protocols.outline import Section
from services.protocols.pieces import Piece, section_at
from services.protocols.rules.drafts import Checked, Draft, Said, check_draft, check_text
from services.protocols.rules.grid_rules import is_glossary
from services.protocols.soa.schedule import Table
from services.protocols.steps.base import RuleStep, checked
from services.question import Check, Question, Schema

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier


class Detail(Schema):
    procedures: list[int]
    visits: list[str]
    detail: Said
    quote: Said
    page: int


class Additions(Schema):
    details: list[Detail]
    cross_visit_rules: list[Draft]


class ExtractSoaRules(RuleStep[Additions]):
    name = "extract_soa_rules"
    category = "SOA"
    after = ("map_protocol_sections", "read_protocol_crops")
    answer = Additions
    keys = ("soa_rules",)

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        ontology = dossier.ontology
        for table in ontology.tables:
            if notes := "\n".join(_notes(table, ontology)):
                shown = f"{_grid(ontology, [table])}\n\n# Text: footnotes and notes\n{notes}"
                yield Question(dossier.protocol, shown, (_pages_of(table, dossier), ontology))
        for piece in dossier.pieces(self.category):
            shown = f"{_grid(ontology, ontology.tables)}\n\n# Text: sections\n{piece.shown}"
            yield Question(dossier.protocol, shown, (piece, ontology))

    def check(self, question: Question[Protocol], answer: Additions) -> Check:
        piece, ontology = question.about
        details = [_check_detail(detail, piece, ontology) for detail in answer.details]
        return checked([*details, *(check_draft(draft, piece) for draft in answer.cross_visit_rules)])


def _check_detail(detail: Detail, piece: Piece, ontology: Ontology) -> Checked:
    found = check_text(" ".join(detail.detail.split()[:8]), detail.detail, detail.quote, detail.page, piece)
    found.procedures, found.visits = detail.procedures, detail.visits
    known = {activity.number for activity in ontology.activities} | {each.code for each in ontology.occasions}
    if unknown := [str(each) for each in (*detail.procedures, *detail.visits) if each not in known]:
        found.problems.append(f"The schedule has no procedure or visit {', '.join(unknown)}.")
    if not (detail.procedures or detail.visits):
        found.problems.append("A detail needs procedures or visits.")
    return found


def _grid(ontology: Ontology, tables: Sequence[Table]) -> str:
    lines = []
    for table in tables:
        lines += [f"# Schedule: {table.title}", "Visits"]
        for occasion, visit in zip(ontology.visits_of(table), table.visits, strict=True):
            lines.append(f"{occasion.code}: {visit.label}{_markers(visit.footnotes)}")
        lines.append("Procedures")
        for activity in ontology.activities_of(table):
            visits = ", ".join(mark.occasion.code + _markers(mark.cell.footnotes) for mark in activity.marks)
            lines.append(f"{activity.number}. {activity.name}{_markers(activity.row.footnotes)}: {visits}")
    return "\n".join(lines)


def _markers(markers: Sequence[str]) -> str:
    return f" [{','.join(markers)}]" if markers else ""


def _notes(table: Table, ontology: Ontology) -> Iterator[str]:
    for footnote in table.footnotes:
        if not is_glossary(footnote):
            yield f"[page {footnote.place.page}] [{footnote.marker or 'note'}] {footnote.text}"
    for activity in ontology.activities_of(table):
        if activity.row.note:
            yield f"[page {activity.row.place.page}] [note on procedure {activity.number}] {activity.row.note}"


def _pages_of(table: Table, dossier: "Dossier") -> Piece:
    """Quotes are looked for in the pages' own text, and a last footnote may run over onto the next page."""
    last = max(*table.pages, *(footnote.place.page + 1 for footnote in table.footnotes), 1)
    start, end = dossier.text.span(table.pages[0], last)
    title = table.title or section_at(dossier.sections, dossier.text.span(table.pages[0])[1] - 1).title
    return Piece(dossier.text, [Section(title=title, start=start, end=end)])
