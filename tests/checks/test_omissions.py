import pytest

from tests.checks.judging import event, median, report


def omitted(text, *facts):
    omissions = report(text, *facts).omissions
    assert all(text[each.start : each.end] == each.text for each in omissions)
    return [each.text for each in omissions]


def test_lists_printed_results_that_no_fact_covers():
    text = "RESULTS: Median PFS was 9·1 vs 4·2 months (HR 0·5). The response rate was 30%, and we saw rash (12%)."
    assert omitted(text, median(9.1)) == ["4·2 months", "0·5", "30%", "12%"]


@pytest.mark.parametrize(
    "text",
    [
        "BACKGROUND: Median overall survival is 8 months. RESULTS: It went well.",
        "RESULTS: Median age was 61 years, 40% were women, and median follow-up was 20 months.",
        "RESULTS: Median follow-up was 15 months for PFS and 24 months for overall survival.",
        "RESULTS: The trial had 80% power to detect a hazard ratio of 0.7.",
    ],
)
def test_what_is_no_finding_is_no_omission(text):
    assert omitted(text) == []


def test_a_result_printed_like_a_covered_one_is_listed():
    text = "RESULTS: In 60% of them we saw dizziness (12%) and hiccups (9%)."
    assert omitted(text, event("dizziness", 12)) == ["9%"]


def test_a_result_that_is_said_twice_is_covered_once():
    text = "RESULTS: Median PFS was 9 months. So a median PFS of 9 months was reached."
    assert omitted(text, median(9, quote="Median PFS was 9 months.")) == []
