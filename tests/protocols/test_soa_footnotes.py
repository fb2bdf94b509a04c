import pytest
from reportlab.platypus import PageBreak

from tests.protocols.drawing import BODY, HEADER, grid, heading, read, read_one, text

ROWS = [*HEADER, ["ECG<super>a</super>", "X<super>b</super>", "", "", "", ""], *BODY]


def notes(table):
    return {note.marker: note.text for note in table.footnotes}


@pytest.mark.parametrize(
    ("typed", "words", "markers"),
    [
        ("Day 1<super>3</super>", "Day 1", ["3"]),
        ("X<super>13,14</super>", "X", ["13", "14"]),
        ("X <super>a, c</super>", "X", ["a", "c"]),
        ('X<super rise="7.2" size="7.3">c</super>', "X", ["c"]),
        ("X¹", "X", ["1"]),
        ("X(b)", "X", ["b"]),
        ("X**", "X", ["**"]),
        ("75 mg/m<super>2</super>", "75 mg/m²", []),
        ("2<super>nd</super> dose", "2nd dose", []),
        ("HbA<sub>1c</sub>", "HbA1c", []),
    ],
)
def test_markers_are_parted_from_the_text(typed, words, markers):
    table = read_one(grid([[*HEADER[0][:-1], f"Last {typed}"], *BODY, ["ECG", typed, "", "", "", ""]], width=90))

    assert (table.cells[-1].text, table.cells[-1].footnotes) == (words, markers)
    if "super" in typed:
        assert (table.visits[-1].label, table.visits[-1].footnotes) == (f"Last {words}", markers)


@pytest.mark.parametrize("form", ["<super>{}</super>", "{}. ", "({}) ", "{}) ", "{} ", "{}: ", "X<super>{}</super> = "])
def test_any_way_of_starting_a_footnote(form):
    first = text(form.format("a") + "Record three traces after<br/>a rest of<br/>5 minutes.")

    table = read_one(grid(ROWS), first, text(form.format("b") + "Before consent."), heading("7 Dosing"), text("Daily."))

    assert notes(table) == {"a": "Record three traces after a rest of 5 minutes.", "b": "Before consent."}


def test_footnotes_go_on_over_pages_without_the_running_header():
    table = read_one(
        *(grid(ROWS), text("Footnotes are on the next page."), PageBreak()),
        *(heading("Schedule of Activities (continued)"), text("<super>a</super> Three traces, taken"), PageBreak()),
        *(text("one minute apart."), text("<super>b</super> Before consent."), PageBreak()),
        text("The study drug is taken with food."),
        first_number=11,
    )

    assert notes(table) == {"a": "Three traces, taken one minute apart.", "b": "Before consent."}
    assert [(note.place.page, note.place.printed_page) for note in table.footnotes] == [(2, "12"), (3, "13")]


def test_the_text_after_the_footnotes_is_left_out():
    prose = text("Patients who withdraw are asked to attend a last visit.", spaceBefore=14)

    table = read_one(grid(ROWS), text("a. Resting."), text("b. Before consent."), prose)

    assert notes(table) == {"a": "Resting.", "b": "Before consent."}


def test_footnotes_in_a_notes_column():
    rows = [[*row, note] for row, note in zip(ROWS, ["Notes", "a. Resting.", "", "Seated.", "", ""], strict=True)]

    assert notes(read_one(grid(rows))) == {"a": "Resting."}


def test_tables_share_the_footnotes_printed_after_the_last():
    schedule = read(
        *(heading("Table 1. Schedule of visits, arm A"), grid(ROWS)),
        *(heading("Table 2. Schedule of visits, arm B"), grid(ROWS), text("a. Resting."), text("b. Before consent.")),
    )

    assert [notes(table) for table in schedule.tables] == [{"a": "Resting.", "b": "Before consent."}] * 2
