"""The habits of particular sponsors and cooperative groups, and copies that are marked up or redacted."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reportlab.platypus import PageBreak

from services.protocols.ontology import Ontology
from services.protocols.pdf.document import open_pdf
from services.protocols.vision.verification import verify
from tests.protocols.drawing import (
    BODY,
    HEADER,
    MARKED,
    RULED,
    Drawn,
    grid,
    heading,
    marked,
    read,
    read_one,
    text,
    write_pdf,
)

TITLE = "Schedule of Activities"


def notes_by_row(table):
    rows = Ontology([table]).activities
    return {row.name: [note.text for mark in row.marks for note in mark.footnotes] for row in rows}


def level_rules_by_cell(rows, merged=()):
    """As Word draws them: a piece over and under each cell."""
    return [
        (side, (column, row), (column, row), 0.5, "black")
        for row in range(len(rows))
        for column in range(len(rows[0]))
        for side in ("LINEABOVE", "LINEBELOW")
    ] + [("SPAN", *span) for span in merged]


def test_the_joints_of_level_rules_show_how_far_a_merged_cell_reaches():
    rows = [["Day", *"12345"], *BODY[:3], ["Diary", "", "Filled in on each evening at home", "", "", ""]]

    table = read_one(grid(rows, level_rules_by_cell(rows, [((2, 4), (5, 4))])))

    assert [visit.name for visit in table.visits] == [f"Day {day}" for day in range(1, 6)]
    assert marked(table)["Diary"] == ["2", "3", "4", "5"]
    assert {cell.procedure for cell in table.cells if cell.doubt} == {3}


def test_a_marker_that_each_page_uses_anew_reaches_only_that_pages_rows():
    def page(first, note):
        rows = [[f"{first}<super>a</super>", "X", "", "", "", ""], [f"{first} review", "X", "X", "X", "", ""]]
        return [grid(HEADER + rows), text(f"<super>a</super> {note}")]

    table = read_one(
        *page("ECG", "Twice."), PageBreak(), *page("Labs", "Fasting."), PageBreak(), *page("EEG", "Twice.")
    )

    notes = notes_by_row(table)
    assert [notes[name] for name in ("ECG", "Labs", "EEG")] == [["Twice."], ["Fasting."], ["Twice."]]


def test_a_notes_column_with_a_note_for_its_heading_and_markers_row_by_row():
    general = "Screening may take several days. Day 1 is the day of the infusion."
    rows = [
        ["Procedure", "Screening", "Day 1", general],
        ["Weight", "X*", "X#", "*With height.<br/>#Before the dose."],
        ["Labs", "X*,$", "", "*Fasting.<br/>$Done locally."],
    ]

    table = read_one(grid(rows, width=110))

    assert marked(table) == {"Weight": ["Screening", "Day 1"], "Labs": ["Screening"]}
    assert notes_by_row(table) == {
        "Weight": ["With height.", "Before the dose."],
        "Labs": ["Fasting.", "Done locally."],
    }
    assert table.footnotes[0].text == general


@pytest.mark.parametrize(
    ("cell", "footnote"),
    [("X (1)", "1 Fasting."), ("X<super>10</super>", "10. Fasting."), ("A", "A Fasting."), ("X £", "£ Fasting.")],
)
def test_footnotes_that_start_with_a_plain_number_capital_or_sign(cell, footnote):
    table = read_one(grid([*HEADER, *BODY, ["Glucose", cell, "", "", "", ""]]), text(footnote))

    assert notes_by_row(table)["Glucose"] == ["Fasting."]


def test_a_raised_marker_that_is_larger_than_its_label():
    row = ["Serum<super size=11 rise=3.5>j</super>", "X", "", "", "", ""]

    table = read_one(grid([*HEADER, *BODY, row]), text("<super>j</super> Fasting."))

    assert notes_by_row(table)["Serum"] == ["Fasting."]


def test_a_minus_at_the_end_of_a_footnotes_line_stays_with_its_day():
    table = read_one(grid(HEADER + BODY), text("<super>a</super> From Day -28 to Day -<br/>1."))

    assert table.footnotes[0].text == "From Day -28 to Day -1."


def test_a_screening_table_with_one_visit():
    rows = [["Procedure", "Screening visit"], *([row[0], "X"] for row in BODY)]

    assert list(marked(read_one(grid(rows), title="Table 2. Before Treatment"))) == list(MARKED)


def test_the_rest_of_a_cut_note_is_no_part_of_the_repeated_header():
    header = ["Procedure", "Day 1", "Day 8", "Notes"]
    first = [header, ["ECG", "X", "X", ""], ["Labs", "X", "", "Taken before"]]
    second = [header, ["", "", "", "the dose."], ["Diary", "", "X", ""]]

    table = read_one(grid(first), PageBreak(), grid(second))

    assert [(row.name, row.note) for row in table.procedures] == [
        ("ECG", None),
        ("Labs", "Taken before the dose."),
        ("Diary", None),
    ]


def test_a_number_that_a_narrow_cell_broke_is_whole():
    rows = [["Week", "52", "1040"], ["ECG", "X", "X"], ["Labs", "X", ""]]

    assert [visit.name for visit in read_one(grid(rows, width=21)).visits] == ["Week 52", "Week 1040"]


def test_a_few_marks_that_fit_no_table_on_the_next_page_are_reported():
    schedule = read(heading(TITLE), grid(HEADER + BODY), PageBreak(), grid([["Diary", "X"], ["Call", ""]], width=200))

    assert [place.page for place in schedule.unread_pages] == [2]


def test_a_redaction_is_reported_but_a_black_heading_is_not():
    rows = [*HEADER, ["<font color=white>Safety</font>", *[""] * 5], *BODY, ["&nbsp;"] * 6]
    black = [("BACKGROUND", (0, row), (-1, row), "black") for row in (1, 6)]

    table = read_one(grid(rows, [*RULED, *black]))

    assert marked(table) == MARKED
    assert [place.box.top > table.procedures[-1].place.box.top for place in table.redactions] == [True]


def test_struck_out_marks_rows_and_numbers_are_not_read():
    header = [[*HEADER[0][:3], "Day <strike>7</strike><u>8</u>", *HEADER[0][4:]]]
    body = [["Consent", "X", "<strike>X</strike>", "", "", ""], *BODY[1:]]
    deleted = [f"<strike>{each}</strike>" if each else "" for each in ["Urinalysis", "X", "", "X", "", ""]]
    words = text("Report within <strike>48</strike> <u>24</u> hours.")

    schedule = read(heading(TITLE), words, grid([*header, *body, deleted]))

    assert marked(schedule.tables[0]) == MARKED
    assert [place.page for place in schedule.struck_pages] == [1]
    with open_pdf(write_pdf(heading(TITLE), words, grid([*header, *body, deleted]))) as pdf:
        assert "within 24 hours" in " ".join(pdf.page(1).text.split())
        assert not verify(pdf, schedule.tables[0]).discrepancies


def test_a_line_through_a_row_of_marks_strikes_none_out():
    def row(canvas):
        canvas.drawString(0, 0, "X")
        canvas.drawString(90, 0, "X")
        canvas.line(0, 4, 98, 4)

    with open_pdf(write_pdf(Drawn(row, 100, 20))) as pdf:
        assert (pdf.page(1).text.split().count("X"), pdf.page(1).struck) == (2, "")


@settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.tuples(st.sampled_from(["gypsy", "8", "mg", "Fasting", "x"]), st.sampled_from("bu-")), min_size=1),
    st.integers(6, 14),
)
def test_only_what_is_struck_out_leaves_the_text(words, size):
    tags = {"b": "b", "u": "u", "-": "strike"}
    typed = " ".join(f"<{tags[how]}>{word}</{tags[how]}>" for word, how in words)

    with open_pdf(write_pdf(text(f"Start {typed} End", size))) as pdf:
        left = pdf.page(1).text.partition("Start")[2].partition("End")[0]

    assert left.split() == [word for word, how in words if how != "-"]
