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
        ("timepoint", "After 12 months of follow-up, OS was 80%. After 3 years of follow-up, it was 55%.", BY_TIME),
        ("timepoint", "OS was 80% and 55% at years 1 and 3.", BY_TIME),
        (
            "timepoint",
            "Cough was reported by 30% at baseline and 70% at 4 weeks.",
            (rate(30, "cough", timepoint="baseline"), rate(70, "cough", timepoint="week 4")),
        ),
        (
            "term",
            "We saw neutropenia (20%) and pyrexia (5%).",
            (event("decreased neutrophil count", 20), event("fever", 5)),
        ),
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


def named(*names):
    return [{"name": name} for name in names]


def p_value(p, endpoint, **more):
    return {"endpoint": endpoint, "p": p, **more}


@pytest.mark.parametrize(
    ("text", "facts", "groups"),
    [
        (
            "The ORR was 40% with ABC/XY and 15% with ABC.",
            (rate(40, arm="ABC plus xylomab"), rate(15, arm="ABC")),
            named("ABC plus xylomab", "ABC"),
        ),
        (
            "Rash arose in 12% and 3% of AB-XY-and AB-treated patients, respectively.",
            (event("rash", 12, arm="AB-XY"), event("rash", 3, arm="AB")),
            named("AB-XY", "AB"),
        ),
        (
            "The ORR was 40% in arm A and 15% in arm B. In groups A and B it was 28%.",
            (rate(40, arm="arm A"), rate(15, arm="arm B"), rate(28, subgroup="groups A and B")),
            named("arm A", "arm B"),
        ),
        (
            "The ORR was 40% with alfamab vs 15% with placebo. DCR was 70% (CI 60-80; rest) vs 60% (CI 50-70; gym).",
            (rate(40, arm="alfamab"), rate(15, arm="placebo"), rate(70, "DCR", arm="rest"), rate(60, "DCR", arm="gym")),
            named("alfamab", "placebo", "rest", "gym"),
        ),
        (
            "The ORR was 10% in both the alfamab (4/40) and the placebo group (5/50).",
            (rate(10, arm="alfamab"), rate(10, arm="placebo")),
            ARMS,
        ),
        (
            "Alfamab had a large effect (d ~ 1.1); the ORR was 35% for placebo and 50% for alfamab, and CR 5% and 9%.",
            (rate(5, "CR", arm="placebo"), rate(9, "CR", arm="alfamab")),
            ARMS,
        ),
        ("Alfamab gave longer PFS in smokers (9 vs 4 months).", (median(4, subgroup="smokers", arm="placebo"),), ARMS),
        (
            "With ZZ1-mutated cancer, PFS was 9 months; without ZZ1-mutated cancer, it was 4 months.",
            (median(9, subgroup="ZZ1-mutated"), median(4, subgroup="without ZZ1-mutated cancer")),
            [],
        ),
        (
            "A marker fall was seen in 60%. Median OS was 9 months in all, 30 months for those with a marker fall.",
            (rate(60, "marker fall"), median(30, "OS", subgroup="marker fall")),
            [],
        ),
        (
            "Those free of relapse at 2 years had an 80% chance of survival, and 60% were well at 5 years.",
            (rate(80, "OS", timepoint="5 years", subgroup="free of relapse at 2 years"),),
            [],
        ),
        (
            "OS (20 vs 21 months) and DFS (9 vs 8 months) were alike (p=0.7 and p=0.4, respectively).",
            (p_value(0.7, "OS"), p_value(0.4, "DFS")),
            [],
        ),
        ("The response rate was 50% with a PFS of 8 months, versus placebo with 44% RR.", (rate(44),), []),
        ("PFS at 2 years was 40%, with median times to worsening of 11 and 30 months.", (median(30, "TTP"),), []),
        (
            "The HRs of alfamab were 0.5 for DFS and 0.6 for OS, and in the rest the HRs were 0.7 and 0.8.",
            (ratio(0.7, endpoint="DFS"), ratio(0.8, endpoint="OS")),
            ARMS,
        ),
        (
            "In NSCLC resistant to older ZZ inhibitors (without ZZ loss), the ORR was 40%. In naive ZZ NSCLC, 70%.",
            (rate(40, subgroup="resistant to older ZZ inhibitors"), rate(70, subgroup="naive ZZ NSCLC")),
            [],
        ),
        (
            "With wild-type ZZ1, ORR and DCR were better (20% and 80% vs. 9% and 20%), as was PFS (7 vs. 2 months).",
            (
                rate(80, "DCR", subgroup="wild-type ZZ1"),
                median(7, subgroup="wild-type ZZ1"),
                median(2, subgroup="ZZ1 lost"),
            ),
            [],
        ),
        ("We saw 30% vs 20% grade 3 events, and 7% vs 4% falls in weight.", (event("fall in weight", 4),), []),
        (
            "Rash was commoner with placebo (60%) than with 50 µM alfamab (40%) and 5 µM alfamab (20%).",
            (event("rash", 40, arm="50 µM alfamab"), event("rash", 20, arm="5 µM alfamab")),
            named("50 µM alfamab", "5 µM alfamab", "placebo"),
        ),
        ("The rate of objective response or stable disease was 49%.", (rate(49, "DCR"),), []),
        ("Transformation was the cause in 9%.", (rate(9, "deaths"), rate(9, "transformation")), []),
        (
            "No patient discontinued treatment or died.",
            (event("discontinuation", n=0), event("death", n=0)),
            [],
        ),
        (
            "Deaths occurred in 1 patient (2%) with alfamab (pneumonitis) and 2 (4%) with placebo (pneumonia).",
            (event("death", 2, n=1), event("death", 4, n=2)),
            [],
        ),
        (
            "They had a greater mean shrinkage (25% vs 9%) and PFS (11.5 vs 3.5 months).",
            (median(11.5), median(3.5)),
            [],
        ),
        ("Six (30%) of 20 responded (ORR 30.0%, 95% CI 12-54).", (rate(30, n=6, total=20, low=12, high=54),), []),
        ("PFS was 6.5 months with 5-XY (range, 4.5 to 7.5 months).", (median(6.5, low=4.5, high=7.5),), []),
        (
            "PFS was 4.5 and 2.5 months (95% CI, 2.2 to 5.5 and 1.5 to 3.5, respectively).",
            (median(4.5, low=2.2, high=5.5), median(2.5, low=1.5, high=3.5)),
            [],
        ),
        ("PFS was 20 months (90% CI [12, Not Reach]).", (median(20, low=12, high="not_reached"),), []),
        (
            "Pain fell (difference -0.7, 95% -1.1 to -0.4).",
            ({"measure": "difference", "value": -0.7, "low": -1.1, "high": -0.4},),
            [],
        ),
        ("It was no worse (HR 0.8 [0.6-1.1], pNI=0.002).", (ratio(0.8, p=0.002),), ARMS),
        ("The score fell (A, - 3.5; P, - 2.5 points).", ({"endpoint": "score", "value": -2.5},), []),
        ("Alfamab cut the relative risk of progression (hazard ratio, 0.7).", (ratio(0.7),), ARMS),
        (
            "PFS was 9 months with alfamab vs 4 months with placebo (HR 1.9, 1.2-2.8). In men the HR was 1.7.",
            (
                *BY_ARM,
                ratio(1.9, "placebo", "alfamab", low=1.2, high=2.8),
                ratio(1.7, "placebo", "alfamab", subgroup="men"),
            ),
            ARMS,
        ),
        (
            "We saw 2 relapses with alfamab (1%) vs. 20 with placebo (9%) (hazard ratio 9.5).",
            (
                *(
                    {"endpoint": "relapse", "statistic": "count", "value": n, "arm": arm}
                    for n, arm in ((2, "alfamab"), (20, "placebo"))
                ),
                *(rate(1, "relapse", arm="alfamab"), rate(9, "relapse", arm="placebo")),
                ratio(9.5, "placebo", "alfamab", endpoint="relapse"),
            ),
            ARMS,
        ),
    ],
)
def test_an_uncertain_reading_refutes_nothing(text, facts, groups):
    assert problems(text, *facts, arms=groups) == []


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
        (
            "We gave alfamab (arm A) or a dummy. PFS was 9 months with alfamab and 4 months with placebo "
            "(HR for arm B v arm A, 2.1).",
            (ratio(2.1, "placebo", "alfamab"), *BY_ARM),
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
