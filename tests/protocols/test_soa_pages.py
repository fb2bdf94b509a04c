"""Tables over several pages, reprints, unread pages, and the command."""

import json

import pytest
from PIL import Image
from reportlab.platypus import PageBreak

from services.protocols.soa.schedule import Schedule
from tests.protocols.drawing import (
    BODY,
    HEADER,
    MARKED,
    RULED,
    Drawn,
    grid,
    heading,
    marked,
    picture,
    read,
    read_one,
    text,
    write_pdf,
)


def columns(rows, first, last):
    return [[row[0], *row[first : last + 1]] for row in rows]


@pytest.mark.parametrize("rules", [RULED, []])
@pytest.mark.parametrize("repeated", [HEADER, []])
def test_more_rows_on_the_next_page(repeated, rules):
    table = read_one(grid(HEADER + BODY[:2], rules), PageBreak(), grid(repeated + BODY[2:], rules))

    assert (table.pages, marked(table)) == ([1, 2], MARKED)
    assert [procedure.place.page for procedure in table.procedures] == [1, 1, 2, 2]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3)])
def test_more_rows_and_more_columns(order):
    quarters = [columns(HEADER + rows, *span) for span in ((1, 3), (4, 5)) for rows in (BODY[:2], BODY[2:])]

    table = read_one(*(part for index in order for part in (grid(quarters[index]), PageBreak())))

    assert (table.pages, marked(table)) == ([1, 2, 3, 4], MARKED)


def test_a_page_with_no_header_takes_the_columns_of_the_one_before():
    first = [[*row, note] for row, note in zip(HEADER + BODY, ["Notes", "", "Seated", "", ""], strict=True)]
    second = [["Adverse events", "", "Throughout", "", "", "", "Ask"], ["Diary", "X", "X", "", "", "", ""]]

    table = read_one(grid(first), PageBreak(), grid(second, [*RULED, *(("SPAN", (2, r), (4, r)) for r in (0, 1))]))

    assert marked(table) == MARKED | {"Adverse events": HEADER[0][2:5], "Diary": HEADER[0][1:5]}
    assert table.procedures[4].note == "Ask"


def test_a_second_arm_with_no_title_is_its_own_table():
    schedule = read(heading("Flow chart"), grid(HEADER + BODY), PageBreak(), grid(HEADER + BODY))

    assert [marked(table) for table in schedule.tables] == [MARKED, MARKED]


def test_a_row_cut_by_the_page_break():
    table = read_one(grid(HEADER + BODY[:3]), PageBreak(), grid([*HEADER, ["with differential", *[""] * 5], BODY[3]]))

    assert list(marked(table)) == ["Consent", "Vital signs", "Blood count with differential", "Study drug"]


def test_a_header_that_changes_between_pages_is_a_conflict():
    first, later = (["Window", "", "", "±1", "±1", last] for last in ("±3", "±5"))

    table = read_one(grid([*HEADER, first, *BODY[:2]]), PageBreak(), grid([*HEADER, later, *BODY[2:]]))

    assert [(one.visit, one.first.window, one.later.window) for one in table.conflicts] == [(4, "±3", "±5")]


def test_tables_with_the_same_visits_and_their_own_titles_stay_apart():
    schedule = read(
        *(heading("Table 1a. Schedule of Assessments"), grid(HEADER + BODY[:2]), PageBreak()),
        *(heading("Table 1b. Schedule of Assessments"), grid(HEADER + BODY[2:])),
    )

    assert [table.pages for table in schedule.tables] == [[1], [2]]


@pytest.mark.parametrize("cue", [[text("Replace:")], [heading("Appendix 4. Summary of Changes")]])
def test_a_table_quoted_in_a_summary_of_changes_is_a_reprint(cue):
    title = "Table 1. Schedule of Assessments"
    schedule = read(
        *(heading(title), grid(HEADER + BODY), PageBreak()),
        *(*cue, heading(title), grid(HEADER + BODY[:3])),
    )

    assert [(table.pages, marked(table)) for table in schedule.tables] == [([1], MARKED)]
    assert [table.pages for table in schedule.reprints] == [[2]]


def test_a_schedule_pasted_as_a_picture_is_unread():
    schedule = read(heading("Schedule of Activities"), picture(500, 200), text("A long note under it. " * 60))

    assert (schedule.tables, [place.page for place in schedule.unread_pages]) == ([], [1])


def test_a_scan_with_recognised_text_is_unread():
    def recognised(canvas):
        layer = canvas.beginText(0, 300)
        layer.setTextRenderMode(3)
        layer.textLines(
            "Day        1        8        15\n" + "Vital signs and weight, when seated    X    X    X\n" * 20
        )
        canvas.drawText(layer)

    schedule = read(picture(), Drawn(recognised))

    assert (schedule.tables, [place.page for place in schedule.unread_pages]) == ([], [1])


def test_the_command_prints_json_and_draws_what_it_found(cli, tmp_path):
    path = write_pdf(text("Cover"), PageBreak(), heading("Flowchart"), grid(HEADER + BODY), PageBreak(), picture())

    result = cli("protocol", "soa", path, "--pictures", tmp_path / "check")

    (table,) = Schedule.model_validate_json(result.stdout).tables
    assert marked(table) == MARKED
    assert "Unread, and may hold a schedule: PDF page 3." in result.stderr
    box = table.cells[0].place.box
    with Image.open(tmp_path / "check" / "page-2.png") as drawn:
        red, green, blue = drawn.getpixel(((box.left + 5) * 150 / 72, box.y * 150 / 72))
    assert green > blue > red


def test_the_command_says_when_there_is_no_schedule(cli):
    result = cli("protocol", "soa", write_pdf(text("A letter to investigators.")), status=1)

    assert "No schedule in protocol.pdf" in result.stderr


def test_the_command_reports_a_scan_as_unread(cli):
    result = cli("protocol", "soa", write_pdf(picture()), status=1)

    assert [place["page"] for place in json.loads(result.stdout)["unread_pages"]] == [1]
    assert "vision model" in result.stderr
