"""What a model is shown so that it can add to the grid's rules: the grid, with its footnotes or with sections."""

from collections.abc import Iterator, Sequence

from services.protocols.dossier import Dossier
from services.protocols.ontology import Ontology
from services.protocols.pieces import Piece, rejoined
from services.protocols.rules.grid_rules import is_glossary
from services.protocols.soa.schedule import Table


def schedule_texts(dossier: Dossier) -> Iterator[tuple[str, Piece]]:
    """Each text, with the piece in which its quotes are to be found."""
    ontology = dossier.ontology
    for table in ontology.tables:
        if notes := "\n".join(_notes(table, ontology)):
            yield f"{_grid(ontology, [table])}\n\n# Text: footnotes and notes\n{notes}", _pages_of(table, dossier)
    for piece in dossier.pieces("SOA"):
        yield f"{_grid(ontology, ontology.tables)}\n\n# Text: sections\n{piece.shown}", piece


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


def _pages_of(table: Table, dossier: Dossier) -> Piece:
    """Quotes are looked for in the pages' own text, and a last footnote may run over onto the next page."""
    last = max(*table.pages, *(footnote.place.page + 1 for footnote in table.footnotes), 1)
    return Piece(dossier.text, rejoined(dossier.whole.within([dossier.text.span(table.pages[0], last)]).sections))
