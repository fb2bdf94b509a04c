"""Each number must be in the quote, in its role."""

import pytest

from tests.checks.judging import event, median, problems, rate, ratio, report

SURVIVAL = (
    "After a median follow-up of 30 months, median PFS was 18·9 months (95% CI 15·0–NR) with alfamab and "
    "7·2 months (5·1–9·4) with placebo (HR 0·49, 97·5% CI 0·38–0·64; p<0·001)."
)
MEDIAN = median(18.9, arm="alfamab", interval="CI", ci_level=95, low=15, high="not_reached")
RATIO = ratio(0.49, ci_level=97.5, low=0.38, high=0.64, p=0.001, p_op="<")


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        (SURVIVAL, MEDIAN),
        (SURVIVAL, RATIO),
        ("Twelve of 40 patients (30%; 95% CI, 17 to 47) responded.", rate(30, n=12, total=40, low=17, high=47)),
        ("The response rate was 30 % (12/40).", rate(30, n=12, total=40)),
        ("The response rate was 31.5% (CI, 17 to 47).", rate(31.5, low=17, high=47)),
        ("Median PFS was 5.4 (3.9, 10.8) months.", median(5.4, low=3.9, high=10.8)),
        ("Median PFS rose from a median of 13 months to 30 months.", median(30)),
        ("Median PFS was 4 and 6 months (95% CI, 2 to 5 and 5.5 to 8).", median(4, low=2, high=5)),
        ("Median PFS had not yet been reached.", median("not_reached")),
        ("Two-year PFS was 67.4 ± 7.6%.", rate(67.4, "PFS", timepoint="24 months")),
        ("PFS was longer (<i>P</i> = .01; hazard ratio, .75).", ratio(0.75, p=0.01, p_op="=")),
        ("The change differed (-1.9; 95% CI -6.2 to 2.4).", {"measure": "difference", "value": -1.9, "low": -6.2}),
        ("PFS was longer (7.5 v 5.1 months, 0.61, 0.44 to 0.81, P<0.01).", ratio(0.61, low=0.44, high=0.81, p=0.01)),
        ("Alfamab helped (17% [9-25] vs 38% [28-49]; 0.41, 0.22-0.70).", ratio(0.41, low=0.22, high=0.7)),
        ("The ORR was 57% (2-sided 90% CI, 42 to 69).", rate(57, ci_level=90, low=42, high=69)),
        ("PFS differed by 7% at 5 years (95% CI, 3.5 to 10).", {"measure": "difference", "value": 7, "low": 3.5}),
        ("Rash was seen in 8/200 (4%) for CL, 12/150 (8%) for IB.", event("rash", 8, n=12, total=150)),
        ("PFS differed by age (P trend by age = 0.03).", {"endpoint": "PFS", "p": 0.03}),
        ("The ORR was 72% (CR 61% CRi 11%).", rate(61, "CR")),
        ("The ORR was 60% (95% CrI, 45%-72%).", rate(60, ci_level=95, low=45, high=72)),
        ("Clots were as rare (RD - 0.4(- 1.6,0.8)).", {"measure": "difference", "value": -0.4, "low": -1.6}),
        ("The median index held (31-26.5%).", median(26.5, "index", unit="percent")),
        ("Mean volume was 410.0-/+120.5 ml.", {"statistic": "mean", "value": 410, "unit": "ml"}),
        ("There were no treatment-related deaths.", event("treatment-related death", n=0)),
        ("Pneumonitis was not seen.", event("pneumonitis", n=0)),
        ("Rash occurred in two (<1%) of 300.", event("rash", 1, percent_op="<", n=2, total=300)),
    ],
)
def test_right_facts_are_verified(text, fact):
    assert problems(text, fact) == []


@pytest.mark.parametrize(
    ("fact", "problem"),
    [
        (MEDIAN | {"value": 18.8}, "does not print the value 18.8"),
        (MEDIAN | {"quote": SURVIVAL.replace("18·9", "28·9"), "value": 28.9}, "quote is not in the text"),
        (MEDIAN | {"quote": "median PFS was"}, "does not print the value 18.9"),
        (MEDIAN | {"value": 15, "low": 18.9}, "15 as the lower bound"),
        (MEDIAN | {"low": 5.1, "high": 9.4}, "as the interval of this result"),
        (MEDIAN | {"unit": "weeks"}, "in months, not in weeks"),
        (MEDIAN | {"statistic": "mean"}, "a median, not a mean"),
        (MEDIAN | {"interval": "IQR"}, "calls this interval CI"),
        (MEDIAN | {"total": 200}, "does not print the total 200"),
        (median(30), "30 as the follow-up time"),
        (median(None), "holds no number"),
        (RATIO | {"ci_level": 95}, "level of 97.5%"),
        (RATIO | {"measure": "OR"}, "calls 0.49 HR"),
        (RATIO | {"p_op": "="}, "prints p < 0.001"),
        (RATIO | {"value": 0.001, "p": 0.49}, "0.001 as a p value"),
    ],
)
def test_a_wrong_or_misplaced_number_is_named(fact, problem):
    assert problem in problems(SURVIVAL, fact)[0]


@pytest.mark.parametrize(
    ("fact", "problem"),
    [
        (event("rash", 12, n=30), "percent"),
        (event("rash", 30, n=3), "belongs to another result"),
        (event("rash", 30, n=12, total=400), "a total of 40"),
        (event("fever", 1, n=3), 'percent_op must be "<"'),
    ],
)
def test_counts_and_percents_keep_their_places(fact, problem):
    assert problem in problems("Rash occurred in 12 of 40 (30%), and fever in 3 of 400 (<1%).", fact)[0]


def test_a_repaired_quote_is_the_sources_own():
    [check] = report(SURVIVAL, MEDIAN | {"quote": "18.9 months (95%CI 15.0-NR)"}).facts
    assert (check.verdict, check.quote.text) == ("verified", "18·9 months (95% CI 15·0–NR)")


def test_a_clash_that_the_text_prints_is_a_note():
    [check] = report("Five of 11 patients (55%) responded.", rate(55, n=5, total=11)).facts
    assert (check.verdict, check.notes) == ("verified", ["5 of 11 is 45.5%, not 55%, but the text prints it so."])


def test_a_total_from_elsewhere_must_fit_unless_the_rate_is_estimated():
    assert problems("We enrolled 80. Ten (25%) responded.", rate(25, n=10, total=80)) == ["10 of 80 is 12.5%, not 25%."]
    assert problems("Of 80, 2-year OS was 25% (n=10).", rate(25, "OS", timepoint="2 years", n=10, total=80)) == []


def test_severe_cases_cannot_outnumber_all_cases():
    facts = event("rash", 10), event("rash", 20, grade_min=3, grade_max=4)
    assert "more frequent than grade 1-5" in problems("Rash was seen in 10%. Later, rash was seen in 20%.", *facts)[0]
