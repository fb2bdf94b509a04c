"""Schedules and their rules, built without a PDF."""

from services.protocols.citation import Citation
from services.protocols.ontology import Ontology
from services.protocols.outline import find_sections
from services.protocols.rules.drafts import Checked
from services.protocols.rules.grid_rules import GridRules
from services.protocols.rules.grid_sources import GridSources
from services.protocols.soa.schedule import Cell, Footnote, Place, Procedure, Table
from services.protocols.soa.visits import describe_visit
from services.protocols.text import PageText, Text

PLACE = Place(page=1)


def table(visits, rows, footnotes=(), title="Schedule"):
    """A row is a character a visit: "X", "." for nothing, or the marker of an X's footnote."""
    cells = [
        Cell(procedure=row, visit=column, text="X", footnotes=[mark] * (mark != "X"), place=PLACE)
        for row, marks in enumerate(rows.values())
        for column, mark in enumerate(marks)
        if mark != "."
    ]
    return Table(
        title=title,
        pages=[1],
        visits=[describe_visit([visit], [""], [], PLACE) for visit in visits],
        procedures=[Procedure(name=name, place=PLACE) for name in rows],
        cells=cells,
        footnotes=[Footnote(marker=marker, text=text, place=PLACE) for marker, text in dict(footnotes).items()],
    )


def detail(text, procedures=(), visits=()):
    citation = Citation(section="Section 1", page=1, printed_page=None, quote=text)
    return Checked(name=text, text=text, citation=citation, problems=[], procedures=procedures, visits=visits)


def rules_of(*tables, details=(), page=None):
    printed = [
        [*(v.label for v in t.visits), *(p.name for p in t.procedures), *(c.text for c in t.cells)] for t in tables
    ]
    text = Text([PageText(1, None, page or "\n".join(line for lines in printed for line in lines))])
    ontology = Ontology(tables)
    return ontology, list(GridRules(ontology, GridSources(text, find_sections(text)), details))
