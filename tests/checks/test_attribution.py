"""Each case is verified as written, and flagged once its two facts trade the key."""

import pytest

from tests.checks.judging import ARMS, event, median, problems, rate, ratio, report

BY_ARM = median(9, arm="alfamab"), median(4, arm="placebo")
RASH = event("rash", 12, arm="alfamab"), event("rash", 3, arm="placebo")
BY_SUBGROUP = rate(40, subgroup="PD-L1 ≥50%"), rate(15, subgroup="PD-L1 <50%")
BY_TIME = rate(80, "OS", timepoint="12 months"), rate(55, "OS", timepoint="3 years")
BY_TUMOUR = rate(40, subgroup="MSI-H"), rate(15, subgroup="NSCLC")
BY_COUNT = tuple({"endpoint": name, "statistic": "count", "value": n} for name, n in (("PR", 2), ("SD", 9)))
BY_TERM = event("Neutropaenia", 20), event("febrile neutropenia", 5)


def traded(key, first, second):
    return first | {key: second[key]}, second | {key: first[key]}


@pytest.mark.parametrize(
    ("key", "text", "facts"),
    [
        ("arm", "Median PFS was 9 months with alfamab and 4 months with placebo.", BY_ARM),
        ("arm", "Median PFS was 4 and 9 months in the placebo and alfamab groups, respectively.", BY_ARM),
        ("arm", "Alfamab gave longer PFS than did placebo (median, 9 v 4 months).", BY_ARM),
        ("arm", "Median PFS was longer in the alfamab arm (4 vs 9 months).", BY_ARM),
        ("arm", "Alfamab raised median PFS from 4 to 9 months.", BY_ARM),
        ("arm", "Median PFS differed (alfamab, 9 months; placebo, 4 months).", BY_ARM),
        ("arm", "Median PFS differed (9 months, alfamab; 4 months, placebo).", BY_ARM),
        ("arm", "Median PFS was 9 months in the experimental group and 4 months in the control group.", BY_ARM),
        ("arm", "We gave alfamab (arm A) or placebo (arm B). PFS was 9 months in arm A, 4 months in arm B.", BY_ARM),
        ("arm", "We saw fever (5% with alfamab vs 1% with placebo) and rash (12% vs 3%).", RASH),
        ("arm", "Median PFS was not improved with alfamab compared with placebo (9 vs 4 months).", BY_ARM),
        ("arm", "Median PFS was 9 v 4 months in the experimental v control arm.", BY_ARM),
        ("arm", "We gave alfamab plus steroids (arm I) or placebo (arm IV). PFS was 9 and 4 in arms I and IV.", BY_ARM),
        ("arm", "Group A (steroids, alfamab) and group B (steroids, placebo) had a PFS of 9 vs 4 months.", BY_ARM),
        ("arm", "Median PFS was 9 months (5 to not estimable [NE]) vs 4 months for alfamab and placebo.", BY_ARM),
        ("arm", "Some had placebo. Rash (12% vs 3%) and fever (5% vs 1%) were more common with alfamab.", RASH),
        ("arm", "We saw rash (12% vs 3%) and fever (5% vs 1%) with alfamab and placebo, respectively.", RASH),
        ("arm", "Events hit 90% with alfamab, with 12% having rash. They hit 50% with placebo, with 3% rash.", RASH),
        ("arm", "Compared with placebo, alfamab caused more rash (12% vs 3%).", RASH),
        (
            "endpoint",
            "Median progression-free and overall survival were 6 and 14 months.",
            (median(6), median(14, "OS")),
        ),
        ("endpoint", "In all, 5% had a complete response and 35% a partial response.", (rate(5, "CR"), rate(35, "PR"))),
        ("subgroup", "The ORR was 40% with PD-L1 of 50% or more and 15% with PD-L1 less than 50%.", BY_SUBGROUP),
        ("subgroup", "In the PD-L1 ≥50% group, the ORR was 40%. In the PD-L1 <50% group, it was 15%.", BY_SUBGROUP),
        ("endpoint", "The ORR was 21/30 (70%), and 6/30 (20%) had stable disease.", (rate(70), rate(20, "SD"))),
        ("endpoint", "Alfamab improved PFS and OS (HR = 0.5 and HR = 0.7).", (ratio(0.5), ratio(0.7, endpoint="OS"))),
        ("endpoint", "Best responses were: 2 partial responses and 9 patients with stable disease.", BY_COUNT),
        ("subgroup", "The ORR was 20% overall, and 40% and 15% for MSI-H tumours (n=9) and NSCLC.", BY_TUMOUR),
        (
            "timepoint",
            "At the first analysis, PFS was 5 months with placebo and 9 months with alfamab. "
            "At the final analysis, it was 6 months with placebo and 11 months with alfamab.",
            (
                median(9, arm="alfamab", timepoint="first analysis"),
                median(11, arm="alfamab", timepoint="final analysis"),
            ),
        ),
        (
            "term",
            "Adverse events arose in 58%, and liver toxicity in 15%.",
            (event("any adverse event", 58), event("liver toxicity", 15)),
        ),
        ("term", "We saw 40 cases of plain neutropenia (20%) and 10 cases of febrile neutropenia (5%).", BY_TERM),
        (
            "subgroup",
            "After a follow-up for survival of 50 months in MSI-H patients, the ORR was 40%. "
            "After a follow-up for survival of 30 months in NSCLC, it was 15%.",
            BY_TUMOUR,
        ),
        (
            "subgroup",
            "The DCR was 70% in Cohort A and 50% in Cohort B, and the ORR 40% and 15%.",
            (rate(40, subgroup="Cohort A"), rate(15, subgroup="Cohort B")),
        ),
        ("timepoint", "The 1- and 3-year OS rates were 80% and 55%.", BY_TIME),
        ("timepoint", "Overall survival was 80% at one year and 55% at month 36.", BY_TIME),
        ("term", "We saw neutropenia (20%) and febrile neutropenia (5%).", BY_TERM),
        ("term", "Of the patients, 20% had neutropenia and 5% had febrile neutropenia.", BY_TERM),
        (
            "term",
            "Alanine aminotransferase (ALT) was monitored. Raised ALT (9%) and rash (2%) were seen.",
            (event("alanine aminotransferase increased", 9), event("rash", 2)),
        ),
        (
            "grade_min",
            "Grade 2 or worse rash occurred in 30%, and grade ≥3 rash in 4%.",
            (event("rash", 30, grade_min=2, grade_max=5), event("rash", 4, grade_min=3, grade_max=5)),
        ),
    ],
)
def test_a_number_belongs_to_what_the_text_says(key, text, facts):
    assert problems(text, *facts) == []
    assert [check.verdict for check in report(text, *traded(key, *facts)).facts] == ["flagged", "flagged"]


def test_an_arm_is_told_from_one_whose_name_holds_it():
    text = "Median PFS was 4 and 9 months in the betanib and betanib plus alfamab groups, respectively."
    arms = [{"name": "Betanib + alfamab arm"}, {"name": "betanib alone"}]
    facts = median(9, arm=arms[0]["name"]), median(4, arm=arms[1]["name"])
    assert problems(text, *facts, arms=arms) == []
    assert len(problems(text, *traded("arm", *facts), arms=arms)) == 2


def test_a_total_tells_arms_of_different_sizes_apart():
    text = "We gave 100 and 50 patients alfamab or placebo. The ORR was 51% (50/98) and 20% (10/50)."
    arms = [ARMS[0] | {"n": 100}, ARMS[1] | {"n": 50}]
    facts = rate(51, n=50, total=98, arm="alfamab"), rate(20, n=10, total=50, arm="placebo")
    assert problems(text, *facts, arms=arms) == []
    assert "fewer than 98 patients" in problems(text, *traded("arm", *facts), arms=arms)[0]


def test_a_term_may_be_printed_in_two_parts():
    text = "Pneumonitis arose in 9%. Three (3%) had fatal events, with one (1%) having a fatal reaction (pneumonitis)."
    facts = event("pneumonitis", 9), event("fatal events", 3, n=3), event("death (pneumonitis)", 1, n=1)
    assert problems(text, *facts) == []


def test_an_endpoint_is_not_taken_for_an_arm_with_the_same_words():
    text = "Watching led to fewer node biopsies than did routine sampling (31 vs. 140)."
    arms = [{"name": "watching"}, {"name": "routine node biopsy"}]
    counts = zip((31, 140), arms, strict=True)
    facts = [{"endpoint": "node biopsies", "statistic": "count", "value": n, "arm": a["name"]} for n, a in counts]
    assert problems(text, *facts, arms=arms) == []


def test_a_comparison_of_subgroups_needs_its_first_side():
    text = "Relapse was rarer in smokers than in abstainers (RR 0.5). It was commoner in males than females (RR 1.4)."
    facts = [
        {"endpoint": "relapse", "measure": "RR", "value": value, "subgroup": first, "versus_subgroup": second}
        for value, first, second in ((0.5, "smokers", "abstainers"), (1.4, "males", "females"))
    ]
    assert problems(text, *facts) == []
    assert len(problems(text, *traded("subgroup", *facts))) == 2


@pytest.mark.parametrize(
    ("text", "support"),
    [
        ("Median PFS was 9 months with alfamab.", "confirmed"),
        ("We gave alfamab. Median PFS was 9 months.", "not_contradicted"),
        ("Unlike alfamab, median PFS was 9 months with placebo.", "contradicted"),
    ],
)
def test_records_how_far_the_text_supports_the_arm(text, support):
    assert report(text, BY_ARM[0]).facts[0].arm_support == support


@pytest.mark.parametrize(
    ("text", "fact", "problem"),
    [
        ("Median PFS was 9 months.", median(9, "OS"), 'for "PFS", not for endpoint "OS"'),
        ("We saw rash (9%) and nausea (2%).", event("rash", 2), 'for "nausea"'),
        ("We saw dizziness (9%).", event("alopecia", 9), 'names no term "alopecia"'),
        ("We saw rash (seven cases) and low sodium (two cases).", event("low sodium", n=7), 'for "rash"'),
        ("Rash arose in 3%, and one fever was seen (0.9%).", event("fever", 1), "not give 1 as a percent"),
        ("PFS rose (HR 0.5 [0.3-0.8]), as did OS (NR vs 20 months; 0.65 [0.4-0.9]).", median(0.65, "OS"), "a ratio"),
        ("Rash was not seen.", event("rash", n=0, total=40), "does not print the total 40"),
        ("Fat fell by 2.1% and weight by 2.7 kg.", rate(2.7, "fat"), "not give 2.7 as a percent"),
        ("Grade 3 rash occurred in 9%.", event("rash", 9), "names no grade"),
        ("Five-year OS was 60%.", rate(60, "OS"), "names no timepoint"),
        ("The ORR was 60%.", rate(60, subgroup="smokers"), 'names no subgroup "smokers"'),
        ("The ORR was 60% in the alfamab group.", rate(60), "names no arm"),
    ],
)
def test_a_lone_fact_is_checked_too(text, fact, problem):
    assert problem in problems(text, fact)[0]


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Rash was the most common adverse event (30%).", event("rash", 30)),
        ("PFS was 9 months in all, and in those with stable disease it was 5 months.", median(5)),
        ("Compared with placebo, the rate of response was 30% when alfamab was given.", rate(30, arm="alfamab")),
        ("We saw rash (9%), and 2% each for nausea, raised lipase, and anaemia.", event("anaemia", 2)),
        ("Median PFS was 9 months in each treatment arm.", median(9, arm="placebo")),
        (
            "Some had placebo. Rash was commoner in the combination treatment group (33% vs 25%).",
            event("rash", 25, arm="placebo"),
        ),
        ("The incidence of irAEs was 31%.", event("immune-related adverse events", 31)),
        ("We watched for drug-related jaw necrosis (DRJN). Of 600, 48 had DRJN.", event("jaw necrosis", n=48)),
        (
            "We sought a complete skin response (CSR) or clinical best rate (CBR). CBR was 38%.",
            rate(38, "clinical best"),
        ),
        ("The response rate was 34%.", rate(34, "transfusion independence")),
        ("The ORR was 54%, and conserving surgery (CS; 67%) was common.", rate(67, "conserving surgery")),
        ("Grade 3 acute and chronic rejection arose in 21% and 41%.", event("chronic rejection", 41)),
        ("By day 21, 61% in the 3-day group and 52% in the 7-day group healed.", rate(52, "x", timepoint="day 21")),
        ("Events (grade 3/4) were rash 20% (4%).", event("rash", 20)),
    ],
)
def test_doubt_is_no_contradiction(text, fact):
    assert problems(text, fact) == []


@pytest.mark.parametrize(
    ("text", "facts", "arms"),
    [
        (
            "Median PFS was 9 months with alfamab and 4 months with placebo (HR 0.5, 0.3-0.8).",
            (ratio(0.5), *BY_ARM),
            [],
        ),
        (
            "The ORR was 80% with placebo and 84% with alfamab (risk ratio 0.95).",
            (
                ratio(0.95, "placebo", "alfamab", endpoint="ORR", measure="RR"),
                *(rate(80, arm="placebo"), rate(84, arm="alfamab")),
            ),
            ARMS,
        ),
        ("PFS differed with alfamab and placebo (HR 0.5).", (ratio(0.5),), ARMS),
        ("The hazard ratio for placebo versus alfamab was 1.6.", (ratio(1.6, "placebo", "alfamab"),), ARMS),
        (
            "Median PFS was 4 months with placebo and 9 months with alfamab (HR 2.1, 1.5-3.0).",
            (ratio(2.1, "placebo", "alfamab", low=1.5, high=3), *BY_ARM),
            ARMS,
        ),
    ],
)
def test_a_ratio_must_be_the_right_way_round(text, facts, arms):
    right, *others = facts
    assert problems(text, right, *others, arms=arms) == []
    [problem] = problems(text, right | {"arm": right["versus"], "versus": right["arm"]}, *others, arms=arms)
    assert "arm must be the numerator" in problem
