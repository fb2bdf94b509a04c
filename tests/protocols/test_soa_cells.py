"""Headers, rows and cells."""

import pytest

from services.protocols.soa.schedule import Place
from services.protocols.soa.visits import describe_visit
from tests.protocols.drawing import BODY, HEADER, MARKED, RULED, Drawn, grid, marked, read_one


@pytest.mark.parametrize("rules", [RULED, [("LINEBELOW", (0, 3), (-1, 3), 0.5, "black")]])
def test_stacked_headers_give_name_timing_and_window(rules):
    header = [
        ["", "Screening", "Treatment", "", "", "Follow-up"],
        ["Visit", "1", "2", "3", "4", "5"],
        ["Week", "-2", "0", "4", "8", "12"],
        ["Window (days)", "", "", "±3", "±3", "+7"],
    ]

    visits = read_one(grid(header + BODY, [*rules, ("SPAN", (2, 0), (4, 0))])).visits

    assert [visit.header[0] for visit in visits] == ["Screening", "Treatment", "Treatment", "Treatment", "Follow-up"]
    assert visits[2].label == "Treatment | 3 | 4 | ±3"
    assert (visits[2].name, visits[2].timing, visits[2].window) == ("Visit 3", "Week: 4", "Window (days): ±3")
    assert visits[1].window is None


@pytest.mark.parametrize(
    ("header", "captions", "expected"),
    [
        (["Cycle 2", "D8 (± 1)"], ["", ""], ("Cycle 2, D8", "D8 (± 1)", "± 1")),
        (["Study Day", "15"], ["", ""], ("Day 15", "Study Day: 15", None)),
        (["42 (±2 days)"], ["Day (window)"], ("Day 42", "Day (window): 42 (±2 days)", "±2 days")),
        (["Month 6", "-7/+14 days"], ["", ""], ("Month 6", "Month 6", "-7/+14 days")),
        (["3", "21", "8"], ["Cycle", "Length (days)", "Day"], ("Cycle 3, Day 8", "Day: 8", None)),
        (["V9", "0 to +5"], ["Visit", "Time window"], ("V9", None, "0 to +5")),
        (["Within 30±5 days of dosing"], [""], ("Within 30±5 days of dosing",) * 2 + ("±5 days",)),
    ],
)
def test_a_header_is_described_in_its_own_words(header, captions, expected):
    visit = describe_visit(header, captions, [], Place(page=1))

    assert (visit.name, visit.timing, visit.window) == expected


def test_symbol_font_signs():
    header = [["Day", *(f'<font name="Private">{sign}</font>3' for sign in "\uf02d\uf0b3"), "8", "9", "10"]]

    assert [visit.label for visit in read_one(grid(header + BODY)).visits][:2] == ["−3", "≥3"]


def test_a_merged_cell_is_listed_under_each_visit_with_its_span():
    rows = [*HEADER, *BODY, ["Biopsy", "X", "", "As needed", "", ""]]

    cells = read_one(grid(rows, [*RULED, ("SPAN", (1, 5), (2, 5)), ("SPAN", (3, 5), (5, 5))])).cells[-5:]

    assert [(cell.text, cell.span) for cell in cells] == [("X", (0, 1))] * 2 + [("As needed", (2, 4))] * 3
    assert all(cell.merged and not cell.arrow for cell in cells)


def test_a_cell_merged_down_belongs_to_each_row():
    table = read_one(grid([*HEADER, *BODY], [*RULED, ("SPAN", (1, 3), (1, 4))]))

    assert marked(table)["Study drug"] == ["Screening", "Day 1", "Day 8", "Day 15"]


@pytest.mark.parametrize("head", ["filled", "open", "none"])
def test_a_drawn_arrow_marks_the_visits_that_it_passes(head):
    def arrow(canvas):
        canvas.line(-20, 5, 155, 5)
        path = canvas.beginPath()
        path.moveTo(150, 8)
        path.lineTo(156, 5)
        path.lineTo(150, 2)
        if head != "none":
            canvas.drawPath(path, fill=head == "filled")

    table = read_one(grid([*HEADER, *BODY, ["Diary", "X", Drawn(arrow, 1, 10), "", "", ""]]))

    assert marked(table) == MARKED | {"Diary": ["Screening", "Day 1", "Day 8", "Day 15"]}
    assert {(cell.arrow, cell.span) for cell in table.cells[-4:]} == {(True, (0, 3))}


def test_a_typed_arrow_marks_the_visits_between_its_ends():
    table = read_one(grid([*HEADER, *BODY, ["Diary", "", "&lt;-----", "-----", "", "-----&gt;"]]))

    assert marked(table)["Diary"] == ["Day 1", "Day 8", "Day 15", "Follow-up"]
    assert {(cell.arrow, cell.span) for cell in table.cells[-4:]} == {(True, (1, 4))}


def test_dashes_and_not_applicable_are_not_marks():
    body = [[item or filler for item in row] for row, filler in zip(BODY, ["–", "", "N/A", "---"], strict=True)]

    assert marked(read_one(grid(HEADER + body))) == MARKED


@pytest.mark.parametrize("rules", [RULED, []])
def test_section_headings_are_not_procedures(rules):
    rows = [*HEADER, ["<b>Entry</b>", *[""] * 5], BODY[0], ["<b>Safety</b><super>c</super>", *[""] * 5], *BODY[1:]]

    table = read_one(grid(rows, [*rules, ("SPAN", (0, 1), (-1, 1))]))

    assert marked(table) == MARKED
    assert [(row.section, row.footnotes) for row in table.procedures[:2]] == [("Entry", []), ("Safety", ["c"])]


def test_label_and_notes_columns_are_not_visits():
    header = ["Category", "Procedure", "Section", *HEADER[0][1:], "Comments"]
    body = [["Clinical", row[0], f"8.{index}", *row[1:], "Seated" * (index == 1)] for index, row in enumerate(BODY)]

    table = read_one(grid([header, *body], [*RULED, ("SPAN", (0, 1), (0, 4))], labels=3))

    assert marked(table) == MARKED
    assert (table.procedures[1].qualifiers, table.procedures[1].note) == (["Clinical", "8.1"], "Seated")


def test_a_title_and_footnotes_boxed_in_with_the_table():
    rows = [["<b>Study Calendar</b>", *[""] * 5], *HEADER, *BODY, ["<super>a</super> Fasting.", *[""] * 5]]

    table = read_one(grid(rows, [*RULED, ("SPAN", (0, 0), (-1, 0)), ("SPAN", (0, -1), (-1, -1))]), title="Appendix")

    assert (table.title, marked(table)) == ("Study Calendar", MARKED)
    assert [note.text for note in table.footnotes] == ["Fasting."]


def test_a_marker_with_no_mark_is_doubtful():
    table = read_one(grid([*HEADER, *BODY, ["Biopsy", "<super>d</super>", "", "", "", ""]]))

    assert [cell.text for cell in table.cells if cell.doubt] == ["d"]


def test_a_column_of_captions_is_not_a_visit():
    header = [["", "Visit", "1", "2", "3", "4", "5"], ["Activity", "Week", "-2", "0", "4", "8", "12"]]

    table = read_one(grid(header + [[row[0], "", *row[1:]] for row in BODY], labels=2))

    assert [(visit.name, visit.timing) for visit in table.visits][:2] == [
        ("Visit 1", "Week: -2"),
        ("Visit 2", "Week: 0"),
    ]


def test_a_first_row_of_volumes_is_not_a_header():
    table = read_one(grid([*HEADER, ["Blood", "5 mL", "8 mL", "3 mL", "2 mL", "9 mL"], *BODY]))

    assert marked(table) == {"Blood": HEADER[0][1:]} | MARKED
