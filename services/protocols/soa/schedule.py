"""What was read of a protocol's schedules. Visits and procedures are referred to by their index in the table."""

from pydantic import BaseModel

from services.protocols.pdf.geometry import Box


class Place(BaseModel):
    page: int
    """In the PDF, from 1."""
    printed_page: str | None = None
    box: Box | None = None
    """As `Pdf.image` takes it."""


class Visit(BaseModel):
    """A column. All its texts are as printed."""

    label: str
    """The header cells above the column, top first, joined by " | "."""
    header: list[str]
    name: str
    timing: str | None = None
    """With the caption of its header row where that gives the unit: "Week: 12"."""
    window: str | None = None
    footnotes: list[str] = []
    place: Place


class Procedure(BaseModel):
    """A row. Section headings are not rows."""

    name: str
    section: str | None = None
    qualifiers: list[str] = []
    """The row's other label columns: a category, a time point, a section number."""
    note: str | None = None
    """From a Notes or Comments column."""
    footnotes: list[str] = []
    """Its own markers and those of its section heading."""
    place: Place


class Cell(BaseModel):
    """A mark. One that covers several visits is listed under each, with the same `span`."""

    procedure: int
    visit: int
    text: str
    merged: bool = False
    span: tuple[int, int] | None = None
    """The first and last visit under a merged cell (once in that time) or an arrow (throughout it)."""
    arrow: bool = False
    footnotes: list[str] = []
    doubt: str | None = None
    """Why this reading should be checked against the page."""
    place: Place


class Footnote(BaseModel):
    marker: str
    """Empty for a general note or a list of abbreviations."""
    text: str
    place: Place


class Conflict(BaseModel):
    """A visit whose repeated header reads differently on a later page. The table keeps the first reading."""

    visit: int
    first: Visit
    later: Visit


class Table(BaseModel):
    title: str
    pages: list[int]
    visits: list[Visit]
    procedures: list[Procedure]
    cells: list[Cell]
    footnotes: list[Footnote] = []
    conflicts: list[Conflict] = []
    places: list[Place] = []
    """The table's outline on each of its pages."""
    redactions: list[Place] = []
    """Black boxes, which may hide rows, marks or notes."""


class Schedule(BaseModel):
    tables: list[Table]
    reprints: list[Table] = []
    """Tables quoted in a summary of changes. They are not the schedule in force."""
    unread_pages: list[Place] = []
    """Pages that only a person or a vision model can read. Any of them may hold a schedule."""
    struck_pages: list[Place] = []
    """Pages with struck-out text, which was not read."""
