from io import BytesIO

from openpyxl import load_workbook

from services.exports.workbook import MOST_CHARACTERS, Shaded, Sheet, write_workbook


def written(*rows):
    file = BytesIO()
    write_workbook(file, [Sheet("R&D", {"One": 10, "Two": 20}, rows)], "A & B")
    return load_workbook(file)["R&D"]


def test_text_that_looks_like_a_formula_or_an_error_stays_text():
    sheet = written(["=1+1", "#N/A"], [2.5, "a\x01b"])

    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=1+1", "s"), ("#N/A", "s")]
    assert [cell.value for cell in sheet[3]] == [2.5, "a b"]


def test_the_header_is_frozen_and_filters_every_row():
    sheet = written(["a", None], Shaded(["b", ["c", "d"]], "FFF2CC"))

    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:B3")
    assert (sheet["B3"].value, sheet["B3"].fill.start_color.rgb) == ("c; d", "00FFF2CC")


def test_text_too_long_for_a_cell_says_that_it_was_cut():
    text = written(["x" * 40_000, None])["A2"].value

    assert len(text) == MOST_CHARACTERS
    assert text.endswith("holds no more]")


def test_a_row_is_as_high_as_its_wrapped_text():
    sheet = written(["short", None], ["short", "two\nlines and then many more words"])

    assert sheet.row_dimensions[3].height > 2.5 * sheet.row_dimensions[2].height
