import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.appraisal.reading import Reading
from services.appraisal.reports import report_of
from services.errors import PipelineError
from tests.appraisal.samples import ABSTRACT, paper


def section(heading, size):
    return {"heading": heading, "text": "word " * (size // 5)}


def test_a_long_article_is_read_whole():
    reading = Reading(paper(full_text=[section("Methods", 30_000), {"heading": "End", "text": "Last words."}]), 120_000)
    assert (reading.read.source, reading.read.left_out) == ("full text", [])
    assert reading.locate("last words").section == "End"


def test_what_does_not_fit_is_left_out_by_whole_sections_and_named():
    headings = ["Introduction", "Methods > Funding", "Results > Patients", "Discussion", "References"]
    reading = Reading(paper(full_text=[section(heading, 900) for heading in headings]), 3_100)
    assert reading.read.sections == ["Methods > Funding", "Results > Patients", "Discussion"]
    assert reading.read.left_out == ["Introduction", "References"]
    assert ABSTRACT in reading.text


def test_one_endless_paragraph_is_refused_and_not_cut():
    with pytest.raises(PipelineError, match="max_characters"):
        Reading(paper(abstract=None, full_text=[section("", 5_000)]), 2_000)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.integers(1, 180), min_size=1, max_size=8), max_size=6))
def test_each_paragraph_is_shown_whole_or_its_section_is_named(sizes):
    texts = [[f"<{i}.{j}{' word' * size}>" for j, size in enumerate(part)] for i, part in enumerate(sizes)]
    sections = [{"heading": f"S{i}", "text": "\n".join(lines)} for i, lines in enumerate(texts)]
    reading = Reading(paper(full_text=sections), 2_500)
    assert len(reading.text) <= 2_500
    assert reading.text.count("<") == reading.text.count(">")
    for i, lines in enumerate(texts):
        is_named = any(heading.split()[0] == f"S{i}" for heading in reading.read.left_out)
        assert is_named == any(line not in reading.text for line in lines)


def test_a_report_is_divided_at_its_headings():
    report = report_of("# Our view\r\nOpening.\r\n## Evidence\r\n### Trials\r\nOne trial.\r\n## Advice ##\r\nWait.")
    assert report.title == "Our view"
    assert [(part["heading"], part["text"]) for part in report.full_text] == [
        ("Our view", "Opening."),
        ("Evidence > Trials", "One trial."),
        ("Advice", "Wait."),
    ]


def test_no_heading_of_a_report_is_lost():
    sections = report_of("# Benefits\n## It cures\n# Harms\n## Rash\nMild.").full_text
    assert [list(part.values()) for part in sections] == [
        ["Benefits > It cures", "It cures"],
        ["Harms > Rash", "Mild."],
    ]


@pytest.mark.parametrize("text", ["", " \n", "%PDF-1.7 ...", "PK\x03\x04", "x" * 4_000_001], ids=len)
def test_what_is_no_report_is_refused(text):
    with pytest.raises(PipelineError, match="The report"):
        report_of(text)
