"""What a vision model says of a page and of a crop."""

from pydantic import Field

from services.question import Schema


class Column(Schema):
    key: str = Field(description="Short, and unique in this table: the visit's printed code, or its day.")
    header: list[str] = Field(description='One text for each header row, top first; "" where there is none.')
    footnotes: list[str]


class Entry(Schema):
    """A cell that holds more than a plain mark."""

    first_column: str
    last_column: str
    text: str
    arrow: bool
    footnotes: list[str]


class Row(Schema):
    name: str
    section: str | None
    note: str | None
    footnotes: list[str]
    marks: list[str] = Field(description="The keys of the columns that hold a plain mark.")
    entries: list[Entry]


class Grid(Schema):
    title: str
    captions: list[str] = Field(description='The label at the left of each header row, top first; "" for none.')
    labels_end: float = Field(description="Where the first visit column starts, as a share of the picture's width.")
    columns: list[Column]
    rows: list[Row]

    def filled(self, row: Row) -> set[int]:
        """The indexes of the columns in which the row has something."""
        spans = (self.between(entry.first_column, entry.last_column) for entry in row.entries)
        return {self.index(key) for key in row.marks}.union(*spans)

    def between(self, first: str, last: str) -> range:
        start, end = sorted((self.index(first), self.index(last)))
        return range(start, end + 1)

    def index(self, key: str) -> int:
        return [column.key for column in self.columns].index(key)

    def unknown(self, keys: list[str]) -> list[str]:
        return sorted(set(keys) - {column.key for column in self.columns})


class Note(Schema):
    marker: str
    text: str


class PageReading(Schema):
    legible: bool
    printed_page: str | None
    header_and_footer: str
    text: str
    schedules: list[Grid]
    footnotes: list[Note]


class CropRow(Schema):
    row: int
    filled: list[str] = Field(description="The keys of the columns in which this row's cell is not empty.")


class CropReading(Schema):
    first_column: str
    last_column: str
    rows: list[CropRow]
    corrections: list[str]
