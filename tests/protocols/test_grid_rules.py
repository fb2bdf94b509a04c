import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.protocols.checks.consistency import consistency
from services.protocols.checks.heuristics import Heuristics
from services.protocols.visit_codes import visit_codes
from tests.protocols.schedules import detail, rules_of, table

DAYS = ["Day 1", "Day 8 (±1)", "Day 15"]


def texts(rules, kind="procedure"):
    return [rule.text for rule in rules if rule.kind == kind]


@pytest.mark.parametrize(
    ("visits", "codes"),
    [
        (["V1", "Visit 2", "P3", "Visit No. 4 and subsequent"], ["V1", "V2", "P3", "V4+"]),
        (["Screening, Day −28 to −1", "Cycle 1 Day 15", "Cycle 2 and beyond, D1"], ["SCR_D-28to-1", "C1D15", "C2+D1"]),
        (["End of treatment", "EOS or ET", "Long-term follow-up", "Week 12"], ["EOT", "EOS_ET", "LTFU", "W12"]),
        (["Period 1, Day 1", "Period 2, Day 1"], ["P1D1", "P2D1"]),
        (["Day 1 predose", "Day 1 postdose", "At relapse"], ["D1.1", "D1.2", "RELAPSE"]),
        (["Pre-Study", "Wk 2", "Safety follow-up", "Off study", "7"], ["SCR", "W2", "SFU", "EOS", "COL5"]),
    ],
)
def test_a_visit_is_named_from_its_header(visits, codes):
    assert visit_codes(table(visits, {}).visits) == codes


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data())
def test_every_cell_has_one_rule_and_every_visit_starts_with_its_check_in(data):
    visits = st.lists(st.sampled_from([*DAYS, "Screening", "V1", "Other", "EOT"]), min_size=1, max_size=5)
    tables = []
    for names in data.draw(st.lists(visits, min_size=1, max_size=3)):
        row = st.text("X.", min_size=len(names), max_size=len(names))
        tables.append(table(names, data.draw(st.dictionaries(st.sampled_from(["ECG", "Labs", "Diary"]), row))))

    ontology, rules = rules_of(*tables)

    assert len(texts(rules)) == sum(len(each.cells) for each in tables)
    assert len({rule.id for rule in rules}) == len(rules)
    assert all(rule.text.startswith(f"{rule.visit}- Verify that") and not rule.doubts for rule in rules)
    assert [rule.visit for rule in rules if rule.id.endswith("-001") and rule.kind == "check_in"] == [
        occasion.code for occasion in ontology.occasions
    ]


def test_a_check_in_gives_the_window_and_invents_none():
    _, rules = rules_of(table(["Day -7 to -1", *DAYS[:2], "Week 4 (±2)", "Day 40", "Unscheduled"], {"ECG": "XXXX.."}))

    assert texts(rules, "check_in") == [
        "D-7to-1- Verify that this visit took place on time: Day -7 to -1.",
        "D1- Verify that this visit took place on time: Day 1. Its heading gives no window.",
        "D8- Verify that this visit took place on time: Day 8. Window: ±1 days.",
        "W4- Verify that this visit took place on time: Week 4. Window: ±2.",
        "D40- Verify that this visit, at which the schedule marks nothing, if it was held, took place on time: Day 40. "
        "Its heading gives no window.",
        "UNS- Verify that this visit, if it was needed, is on record: Unscheduled.",
    ]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, ["was done once in the period from Day 1 to Day 8."]),
        ({"text": "Optional"}, ['follows the schedule\'s entry "Optional" from Day 1 to Day 8.']),
        ({"arrow": True}, [f"was in effect at Day {day}, as it must throughout D1 to D8." for day in (1, 8)]),
    ],
)
def test_a_merged_mark_means_once_and_an_arrow_throughout(change, expected):
    schedule = table(DAYS, {"Scan": "XX."})
    schedule.cells = [cell.model_copy(update={"merged": True, "span": (0, 1), **change}) for cell in schedule.cells]

    assert [text.partition('"Scan" ')[2] for text in texts(rules_of(schedule)[1])] == expected


def test_tables_that_split_one_set_of_visits_share_them_but_two_arms_do_not():
    tests, labs = table(DAYS, {"ECG": "X.."}), table(DAYS, {"Sodium": "X.."})

    assert texts(rules_of(tests, labs)[1], "procedure_list")[0].endswith("D1 - ECG\nD1 - Sodium")
    assert texts(rules_of(tests, table(DAYS, {"ECG": "X.."}, title="Arm B"))[1]) == [
        'D1- Verify that "ECG" was done at Day 1.',
        'T2_D1- Verify that "ECG" was done at Day 1 (Arm B).',
    ]


def test_a_detail_reaches_its_cells_and_adds_none():
    details = [detail("In triplicate.", [1]), detail("In triplicate. Twice.", [1], ["D1", "D8"])]
    details.append(detail("By noon.", visits=["D8"]))

    _, rules = rules_of(table(DAYS, {"ECG": "X.X"}), details=details)

    assert [text.split("\n• ")[1:] for text in texts(rules)] == [["In triplicate.", "Twice."], ["In triplicate."]]
    assert texts(rules, "check_in")[1].endswith("By noon.")


def test_a_footnotes_analytes_and_position_reach_the_rule_even_if_the_model_drops_them():
    notes = {"a": "Done locally. Includes sodium, urea, ALT, and AST.", "b": "Measured while supine."}
    details = [detail("Includes sodium and AST.", [1])]

    _, rules = rules_of(table(DAYS, {"Chemistry": "a..", "Pulse": "b.."}, notes), details=details)

    chemistry, pulse = texts(rules)
    assert chemistry.endswith("AST.\n• Includes sodium, urea, ALT, and AST.")
    assert pulse.endswith("Measured while supine.")


def test_a_window_in_a_note_reaches_the_check_in_once():
    note = "Scans may move by ±9 days. Visits may move by ±2 days. Follow-up visits may move by ±7 days."
    schedule = table(["Day 1", "Day 8"], {}, {"": note})

    _, rules = rules_of(schedule, details=[detail("It may be ± 2 days.", visits=["D8"])])

    assert [text.split("\n• ")[1:] for text in texts(rules, "check_in")] == [
        ["Visits may move by ±2 days."],
        ["It may be ± 2 days."],
    ]


def test_a_label_with_a_marker_inside_it_is_quoted_in_part():
    _, rules = rules_of(table(["Day 1"], {"Height, weight and BMI": "X"}), page="Day 1 Heighta, weight and BMI X")

    assert rules[-1].citation.quote == "weight and BMI"


def test_a_number_that_the_pages_text_lacks_flags_the_rule():
    _, rules = rules_of(table(["Day 29"], {"ECG": "X"}), page="Schedule Day 28 ECG")

    assert rules[0].doubts == ["The page's text does not have 29."]


VISITS = ["Screening", *(f"Week {week}" for week in range(1, 7)), "End of study"]
SOUND = {
    "Informed consent": "X.......",
    "Dispense drug": ".X..X...",
    "Drug accountability": "....X..X",
    "Adverse events": ".XXXXXXX",
    "Concomitant medication": "XXXXXXXX",
    "Vital signs": "XXXXXXXX",
}


@pytest.mark.parametrize(
    ("expected", "rows", "text"),
    [
        (None, {}, ""),
        ("H1", {"Drug accountability": "....X..."}, ""),
        ("H2", {"Pain questionnaire": ".X......"}, ""),
        ("H3", {"Informed consent": ".X......"}, ""),
        ("H4", {"Adverse events": "..XXXXXX"}, ""),
        ("H5", {"Concomitant medication": "XXXXXXX."}, ""),
        ("H6", {"ECG": "..X....X"}, ""),
        ("H7", {}, "Vital signs are taken before and after each dose."),
        ("H8", {"Biopsy": "a......."}, ""),
        ("H9", {"Diary": "X....XXX"}, ""),
        ("H10", {"Diary": ".XX..XXX"}, ""),
    ],
)
def test_each_heuristic_finds_its_own_oddity_and_no_other(expected, rows, text):
    ontology, rules = rules_of(table(VISITS, SOUND | rows, {"a": "Taken at the end of study."}))

    found = [each["id"] for each in Heuristics(ontology, rules, text).run() if each["findings"]]

    assert found == [expected] * bool(expected)


def test_details_that_contradict_each_other_are_reported():
    details = [detail("Taken supine.", [1], ["D1"]), detail("Taken seated.", [1], ["D8"]), detail("Rested.", [1, 2])]

    report = consistency(rules_of(table(DAYS, {"Pulse": "XX.", "ECG": "XXX"}), details=details)[1])

    assert [each["inconsistencies"] for each in report["procedures"]] == [["The position differs: seated, supine."], []]
    assert report["procedures"][0]["details_at_some_visits"] == {"Taken supine.": ["D1"], "Taken seated.": ["D8"]}
