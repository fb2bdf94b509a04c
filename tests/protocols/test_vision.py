import pytest

from services.protocols.pdf.document import open_pdf
from services.protocols.soa.reader import read_schedule
from services.protocols.steps.read_protocol_crops import ReadProtocolCrops
from services.protocols.steps.read_protocol_pages import ReadProtocolPages
from services.protocols.vision.answers import CropReading, Grid, PageReading
from services.protocols.vision.tables import Pictured, settle
from services.protocols.vision.verification import verify
from services.question import Question
from tests.protocols.drawing import BODY, HEADER, RULED, grid, heading, write_pdf
from tests.protocols.schedules import PLACE, table

DAYS = ["Day 1", "Day 2", "Day 3"]


def read_grid(marks, entries=()):
    row = {"name": "ECG", "section": None, "note": None, "footnotes": [], "marks": [*marks], "entries": entries}
    columns = [{"key": key, "header": [day], "footnotes": []} for key, day in zip("abc", DAYS, strict=True)]
    return Grid(title="Schedule", captions=[""], labels_end=0.2, columns=columns, rows=[row])


def crop(first, last, filled, row=1):
    return CropReading(first_column=first, last_column=last, rows=[{"row": row, "filled": [*filled]}], corrections=[])


@pytest.mark.parametrize(
    ("whole", "left", "right", "cells", "conflicts"),
    [
        ("ac", "a", "c", {0: False, 2: False}, []),
        ("b", "", "", {}, [(False, True)]),
        ("b", "b", "", {1: False}, [(True, True)]),
        ("a", "", "c", {2: True}, [(False, False), (True, False)]),
    ],
)
def test_the_majority_wins_and_a_tie_goes_to_the_crop_with_a_doubt(whole, left, right, cells, conflicts):
    part = Pictured(read_grid(whole), {"left": crop("a", "b", left), "right": crop("b", "c", right)}, PLACE)

    assert {cell.visit: bool(cell.doubt) for cell in part.table().cells} == cells
    assert [(each.filled, each.has_majority) for each in part.disagreements()] == conflicts


def test_a_merged_entry_keeps_its_span_and_footnotes():
    entry = {"first_column": "a", "last_column": "b", "text": "X", "arrow": False, "footnotes": ["d"]}

    cells = Pictured(read_grid("", [entry]), {}, PLACE).table().cells

    assert [(cell.visit, cell.span, cell.footnotes) for cell in cells] == [(0, (0, 1), ["d"]), (1, (0, 1), ["d"])]


def test_a_reading_that_names_what_it_has_not_listed_is_never_used():
    page = {"legible": True, "printed_page": None, "header_and_footer": "", "text": "", "footnotes": []}
    asked = Question(None, "", (read_grid("a"),))

    assert ReadProtocolPages().check(asked, PageReading(**page, schedules=[read_grid("z")])).fatal
    assert ReadProtocolCrops().check(asked, crop("a", "z", "")).fatal
    assert ReadProtocolCrops().check(asked, crop("a", "b", "", row=2)).fatal


@pytest.mark.parametrize(("seen", "doubt"), [("ab", None), ("b", "Odd. A model sees no mark here.")])
def test_a_model_settles_a_doubt_but_removes_no_mark_and_touches_no_other_cell(seen, doubt):
    schedule = table(DAYS, {"ECG": "X.X"})
    doubted = schedule.cells[0].model_copy(update={"doubt": "Odd."})

    conflict = settle(schedule, doubted, [Pictured(read_grid(seen), {}, PLACE)])

    assert [(cell.visit, cell.doubt) for cell in schedule.cells] == [(0, doubt), (2, None)]
    assert bool(conflict) == bool(doubt)


def test_the_picture_shows_a_mark_that_the_grid_lacks_and_one_that_is_hidden():
    body = [*BODY, ["Biopsy", "<font color=white>X</font>", "-", "NA", "", "X"]]
    path = write_pdf(
        heading("Schedule of Activities"), grid(HEADER + body, [*RULED, ("BACKGROUND", (4, 5), (4, 5), "silver")])
    )
    with open_pdf(path) as pdf:
        (schedule,) = read_schedule(pdf).tables
        del schedule.cells[0]
        found = verify(pdf, schedule)

    assert [(cell.procedure, cell.visit, cell.text) for cell in found.discrepancies] == [(0, 0, ""), (4, 0, "X")]
    assert (found.cells_compared, found.divided_columns) == (25, [])


def test_the_picture_shows_a_column_that_the_grid_has_too_wide():
    with open_pdf(write_pdf(heading("Schedule of Activities"), grid(HEADER + BODY))) as pdf:
        (schedule,) = read_schedule(pdf).tables
        place = schedule.visits[1].place
        place.box = place.box._replace(right=place.box.right + 20)

        assert verify(pdf, schedule).divided_columns == [1]
