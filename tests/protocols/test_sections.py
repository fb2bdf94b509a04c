import pytest

from services.protocols.outline import find_sections
from services.protocols.pieces import LONGEST_SECTION, Piece, pieces_of
from services.protocols.rules.drafts import Draft, check_draft
from services.protocols.steps.extract_eligibility_rules import Eligibility, ExtractEligibilityRules
from services.protocols.text import PageText, Text, without_running_lines
from services.question import Question, Reply, Result


def text_of(*pages):
    return Text([PageText(number, str(number + 10), page) for number, page in enumerate(pages, 1)])


def piece_of(*pages):
    text = text_of(*pages)
    return Piece(text, find_sections(text))


def titles(*pages):
    return [section.title for section in find_sections(text_of(*pages))]


def test_headers_and_footers_go_but_a_number_that_starts_the_body_stays():
    pages = [f"Trial ZX\n{page}\n7\ndays of rest, {word}\nPage {page} of 3" for page, word in enumerate("abc", 1)]

    assert without_running_lines(pages) == (
        [f"7\ndays of rest, {word}" for word in "abc"],
        ["Trial ZX", "1", "Page 1 of 3"],
    )


def test_the_contents_choose_the_headings():
    contents = "Synopsis .... 12\n1 Aims .... 12\n2 Who may take part in\nthe trial .... 12\n3 Safety .... 13"
    body = "Synopsis\n1 Aims\n2 Who may take part\nin the trial\n1. Adults\n2. With Consent"

    assert titles(contents, body, "3 Safety\nSynopsis", "Appendix A Changes\n1 Aims") == [
        "Table of contents",
        "Synopsis",
        "1 Aims",
        "2 Who may take part in the trial",
        "3 Safety",
        "Appendix A Changes",
    ]


def test_without_contents_numbered_headings_are_told_from_a_numbered_list():
    page = "1 Aims\n2 Design\n3 Population\n3.1 Inclusion\n1. Adults\n2. Consent\n3.2 Exclusion\n4 Safety"

    assert titles(page) == ["1 Aims", "2 Design", "3 Population", "3.1 Inclusion", "3.2 Exclusion", "4 Safety"]


def test_a_long_text_with_no_headings_is_asked_about_in_pieces_that_lose_nothing():
    text = text_of(*(f"page {number} " * 400 for number in range(30)))

    spans = [(s.start, s.end) for piece in pieces_of(text, find_sections(text)) for s in piece.sections]

    assert "".join(text.whole[start:end] for start, end in spans) == text.whole
    assert max(end - start for start, end in spans) <= LONGEST_SECTION


def test_a_citation_has_the_section_and_both_pages_wherever_the_model_said_it_was():
    citation, _ = piece_of("1 Aims\nNone.", "2.1 Reports\nReport  it\nat once.").cite("report it at once", page=1)

    assert str(citation) == 'Section 2.1, Page 12 (PDF page 2): "Report it at once"'


def test_a_quote_may_bring_the_label_that_its_footnote_was_shown_with():
    assert (
        piece_of("l Height at screening.").cite("[page 1] [l] Height at screening.", 1)[0].quote
        == "Height at screening."
    )


def test_of_two_places_the_named_page_is_cited():
    assert piece_of("1 Aims\nKeep a log.", "2 Records\nKeep a log.").cite("Keep a log", 2)[0].section == "Section 2"


def test_a_quote_is_cut_to_one_page_and_thirty_words():
    words = [f"w{number}" for number in range(50)]

    citation, _ = piece_of(" ".join(words[:5]), " ".join(words[5:])).cite(" ".join(words), 1)

    assert (citation.page, citation.quote) == (2, " ".join(words[5:35]))


def draft(rule, quote, washout=False):
    return {"name": "A rule", "rule": rule, "why": "It matters.", "washout": washout, "quote": quote, "page": 1}


def test_a_number_from_another_section_does_not_count():
    piece = piece_of("1 Reports\nReport it within 24 hours.\n2 Records\nKeep it for 15 years.")

    checked = check_draft(Draft(**draft("Verify that it is reported in 15 hours.", "Report it")), piece)

    assert checked.problems == ["The text near the quote does not print 15."]


def test_a_washout_names_its_data_source():
    checked = check_draft(Draft(**draft("Verify that 14 days passed.", "14 days", True)), piece_of("Wait 14 days."))

    assert checked.text == "Verify that 14 days passed, by checking medication logs and visit timestamps."


def reply_with(criteria, piece):
    listed = [{"kind": kind, "label": label, "rules": [draft("Verify it.", quote)]} for kind, label, quote in criteria]
    question, answer = Question(None, piece.shown, piece), Eligibility(criteria=listed, other_rules=[])
    return Reply(question, answer, ExtractEligibilityRules().check(question, answer), None)


@pytest.mark.parametrize("left_out", [None, 1, 2, 4])
def test_a_numbered_criterion_that_was_left_out_is_asked_for(left_out):
    piece = piece_of("5.1 Inclusion\n1. adult\n2. fit\n3. willing\n5.2 Exclusion\n1. pregnant\n2. allergic")
    criteria = [("inclusion", f"{n}.", word) for n, word in enumerate(["adult", "fit", "willing"], 1)]
    criteria += [("exclusion", f"{n}.", word) for n, word in enumerate(["pregnant", "allergic"], 1)]
    missing = [criteria.pop(left_out)] if left_out else []

    problems = reply_with(criteria, piece).check.problems

    assert problems == [f"The {kind} criterion {label} is missing." for kind, label, _ in missing]


def test_criteria_without_numbers_are_counted_on_through_the_pieces():
    replies = [reply_with([("exclusion", None, word)], piece_of(f"• {word}")) for word in ("pregnant", "allergic")]

    rules = ExtractEligibilityRules().llm_data(Result(None, replies))["elig_rules"]

    assert [rule["criterion"]["number"] for rule in rules] == ["bullet 1", "bullet 2"]
