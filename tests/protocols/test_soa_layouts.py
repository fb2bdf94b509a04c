"""One schedule, drawn in the many ways that sponsors draw it."""

import pypdfium2 as pdfium
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reportlab.lib.pagesizes import letter

from services.protocols.pdf.document import open_pdf
from services.protocols.soa.reader import read_schedule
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
    with_mark,
    write_pdf,
)

ALL = ((0, 0), (-1, -1))
RULINGS = {
    "ruled": RULED,
    "open at the sides": [("INNERGRID", *ALL, 0.5, "black")],
    "no vertical rules": [("LINEBELOW", *ALL, 0.5, "black"), ("LINEABOVE", *ALL, 0.5, "black")],
    "no rules between rows": [
        ("BOX", *ALL, 0.5, "black"),
        ("LINEAFTER", *ALL, 0.5, "black"),
        ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black"),
    ],
    "three rules": [("LINEABOVE", (0, 0), (-1, 1), 1, "black"), ("LINEBELOW", (0, -1), (-1, -1), 1, "black")],
    "only the labels ruled off": [
        ("BOX", *ALL, 0.5, "black"),
        ("LINEBELOW", *ALL, 0.5, "black"),
        ("LINEAFTER", (0, 0), (0, -1), 0.5, "black"),
    ],
    "striped": [("ROWBACKGROUNDS", *ALL, ["lightgrey", None])],
    "white rules on shading": [("BACKGROUND", *ALL, "lightblue"), ("GRID", *ALL, 1, "white")],
    "ruled and shaded": [*RULED, ("COLBACKGROUNDS", *ALL, ["lightgrey", None])],
    "bare": [],
}


@pytest.mark.parametrize("ruling", RULINGS)
def test_any_ruling(ruling):
    intro = text("The table gives the assessments that are made at each visit, and the order in which they are made.")
    table = read_one(intro, grid(HEADER + BODY, RULINGS[ruling]), text("<super>a</super> Fasting.", 8))

    assert marked(table) == MARKED
    assert table.title == "Schedule of Activities"
    assert [(note.marker, note.text) for note in table.footnotes] == [("a", "Fasting.")]


@pytest.mark.parametrize("ruling", RULINGS)
@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
def test_wrapped_labels_and_headers(ruling, align):
    long = "Tumour imaging of the chest and Abdomen with contrast"
    header = [[*HEADER[0][:-1], "End of study treatment"]]
    rows = [*header, BODY[0], [long, "X", "", "", "X", ""], BODY[1], BODY[3]]

    table = read_one(grid(rows, [*RULINGS[ruling], ("VALIGN", *ALL, align)]))

    assert list(marked(table)) == ["Consent", long, "Vital signs", "Study drug"]
    assert marked(table)[long] == ["Screening", "Day 15"]
    assert [visit.label for visit in table.visits] == header[0][1:]


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(list(RULINGS)), st.integers(3, 14), st.data())
def test_every_mark_is_found_where_it_was_put(ruling, columns, data):
    rows = data.draw(st.lists(st.sets(st.integers(0, columns - 1), min_size=1), min_size=3, max_size=10))
    header = ["Week", *(str(2 * column) for column in range(columns))]
    body = [[f"Test {'ABCDEFGHIJ'[r]}", *("X" * (c in row) for c in range(columns))] for r, row in enumerate(rows)]

    table = read_one(grid([header, *body], RULINGS[ruling], width=30))

    assert [visit.name for visit in table.visits] == [f"Week {week}" for week in header[1:]]
    assert {(cell.procedure, cell.visit) for cell in table.cells} == {(r, c) for r, row in enumerate(rows) for c in row}


@pytest.mark.parametrize("ruling", ["ruled", "bare"])
@pytest.mark.parametrize(
    "mark",
    ["x", "(X)", "•", "✓", "✔", "●", "■", "×", '<font name="Private">\uf0fc</font>', '<font name="Unmapped">ü</font>'],
)
def test_any_mark_with_no_title(mark, ruling):
    (table,) = read(grid(HEADER + with_mark(mark), RULINGS[ruling])).tables

    assert marked(table) == MARKED
    assert not any(cell.doubt for cell in table.cells)


def test_drawn_dots_are_doubtful_marks():
    dot = Drawn(lambda canvas: canvas.circle(28, 4, 3, fill=1), 8, 8)

    table = read_one(grid(HEADER + with_mark(dot)))

    assert marked(table) == MARKED
    assert all(cell.doubt for cell in table.cells)


def test_shading_is_the_mark_only_where_there_is_no_other():
    places = [(c, r) for r, row in enumerate(BODY, 1) for c, item in enumerate(row) if item == "X"]
    shaded = read_one(grid(HEADER + with_mark(""), RULED + [("BACKGROUND", at, at, "grey") for at in places]))
    greyed_out = read_one(grid(HEADER + BODY, [*RULED, ("BACKGROUND", (2, 1), (-1, 1), "grey")]))

    assert marked(shaded) == marked(greyed_out) == MARKED
    assert all(cell.doubt for cell in shaded.cells)


@pytest.mark.parametrize(
    "title", ["Study Calendar", "Time and Events Table", "Trial Flow Chart", "Table 4. Visit schedule"]
)
def test_words_in_place_of_marks_under_any_title(title):
    table = read_one(grid(HEADER + with_mark("Predose")), title=title)

    assert (table.title, marked(table)) == (title, MARKED)


@pytest.mark.parametrize("ruling", ["ruled", "three rules"])
@pytest.mark.parametrize("turn", [90, -90])
def test_rotated_headers(turn, ruling):
    def rotated(words):
        def draw(canvas):
            canvas.translate(29 + turn / 30, 0 if turn > 0 else 50)
            canvas.rotate(turn)
            canvas.setFont("Helvetica", 9)
            canvas.drawString(0, 0, words)

        return Drawn(draw, 10, 50)

    header = ["Procedure", *map(rotated, HEADER[0][1:])]

    assert marked(read_one(grid([header, *BODY], RULINGS[ruling]))) == MARKED


@pytest.mark.parametrize("turn", [90, 270])
def test_a_table_drawn_sideways_on_a_portrait_page(turn):
    def sideways(canvas):
        table = grid(HEADER + BODY)
        canvas.translate(200, -300)
        canvas.rotate(turn)
        table.wrapOn(canvas, 600, 400)
        table.drawOn(canvas, -230, 0)

    (table,) = read(Drawn(sideways), size=letter).tables

    assert marked(table) == MARKED


def test_a_page_that_was_shrunk_onto_another_and_rotated(tmp_path):
    source = pdfium.PdfDocument(write_pdf(heading("Flow chart"), grid(HEADER + BODY)))
    stamped = pdfium.PdfDocument.new()
    page = stamped.new_page(612, 792)
    form = source.page_as_xobject(0, stamped).as_pageobject()
    form.transform(pdfium.PdfMatrix().scale(0.8, 0.8).rotate(90, ccw=True).translate(560, 60))
    page.insert_obj(form)
    page.gen_content()
    page.set_rotation(90)
    stamped.save(tmp_path / "stamped.pdf")

    with open_pdf(tmp_path / "stamped.pdf") as pdf:
        assert marked(read_schedule(pdf).tables[0]) == MARKED


def test_a_watermark_stays_out_of_the_cells():
    def watermark(canvas):
        canvas.rotate(20)
        canvas.setFont("Helvetica", 30)
        canvas.drawString(200, -60, "DRAFT COPY")

    assert marked(read_one(grid(HEADER + BODY), Drawn(watermark))) == MARKED


def test_visits_down_the_side():
    rows = [
        ["Visit", "PK sample", "ECG", "Biopsy"],
        ["Day 1", "X", "X", "X"],
        ["Day 8", "X", "", ""],
        ["Day 15", "", "X", ""],
    ]

    table = read_one(grid(rows), title="Sampling Schedule")

    assert marked(table) == {"PK sample": ["Day 1", "Day 8"], "ECG": ["Day 1", "Day 15"], "Biopsy": ["Day 1"]}


def test_other_tables_are_not_schedules():
    duties = [["Task", "Sponsor", "Site", "Laboratory"], ["Shipping", "X", "X", ""], ["Storage", "", "X", "X"]]
    doses = [["Drug", "Day 1", "Day 8"], ["Velotinib", "20 mg", "40 mg"], ["Placebo", "1 tablet", "2 tablets"]]
    bullets = [text("•  See the Schedule of Activities for the visits.") for _ in range(4)]

    assert read(heading("Duties"), grid(duties), heading("Doses"), grid(doses), *bullets).tables == []


def test_words_in_a_table_with_no_rules_are_doubtful():
    table = read_one(grid([*HEADER, *BODY, ["Diary", "", "", "Daily", "", ""]], []))

    assert [cell.text for cell in table.cells if cell.doubt] == ["Daily"]


def test_a_grid_too_fine_to_read_is_reported():
    def graph_paper(canvas):
        canvas.grid(range(0, 600, 4), range(-440, 0, 4))
        for row in range(10):
            canvas.drawString(20, -20 * row - 20, "X")

    schedule = read(heading("Flow chart"), Drawn(graph_paper))

    assert (schedule.tables, [place.page for place in schedule.unread_pages]) == ([], [1])
