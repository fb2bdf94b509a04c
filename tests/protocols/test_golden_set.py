import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from services.errors import PipelineError
from services.protocols.golden.comparison import Match, comparison_report, grade
from services.protocols.golden.golden_set import GoldenRule, read_golden_set
from services.protocols.golden.matching import Index, numbers_lacking
from tests.protocols.schedules import rules_of, table

RULE = {"kri_id": "SAF-7", "rule_for_llm": "Report it."}


def read(content):
    path = Path("golden.json")
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return [(rule.id, rule.category, rule.text) for rule in read_golden_set(path)]


@pytest.mark.parametrize(
    "content",
    [
        [RULE],
        {"unread_pages": [3], "kris": [RULE | {"category_id": "saf", "additional_footnotes": None}]},
        {"Safety & Toxicity": [{"KRI ID": "SAF-7", "Rule": " Report it. "}]},
        json.dumps([RULE]).encode("utf-16"),
    ],
)
def test_json_in_its_usual_shapes(content):
    assert read(content) == [("SAF-7", "SAF", "Report it.")]


def test_a_workbook_with_a_title_notices_empty_rows_and_a_rule_added_by_hand():
    workbook = Workbook()
    workbook.active.append(["Reviewed in May"])
    sheet = workbook.create_sheet("saf&tox")
    for row in (["Our rules"], ["KRI ID", "rule"], ["NOTE", "Unread"], [], ["A1", "Report it."], [None, "Hold it."]):
        sheet.append(row)
    workbook.save("golden.xlsx")

    assert read(Path("golden.xlsx").read_bytes()) == [
        ("A1", "SAF", "Report it."),
        ("sheet saf&tox row 6", "SAF", "Hold it."),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"id,rule", "neither JSON nor"),
        (b"PK\x03\x04", "damaged"),
        ([], "holds no rules"),
        ([RULE, {"kri_id": "SAF-8"}], "kris 2: the rule's text is missing"),
        ([RULE | {"category_id": "Misc"}], "kris 1: set `category_id`"),
        (["Report it."], "must be an object"),
        ([RULE] * 5_001, "the limit is 5,000"),
    ],
)
def test_a_bad_golden_set_is_refused_with_the_place_and_the_remedy(content, message):
    with pytest.raises(PipelineError, match=message):
        read(content)


def test_the_score_counts_a_subset_as_half():
    _, rules = rules_of(table(["Day 1"], {"ECG": "X"}))
    verdicts = ["EQUIVALENT", "SUPERSET", "SUBSET", "DIVERGENT", "MISSING"]
    golden = [GoldenRule(id=verdict, category="SOA", text="") for verdict in verdicts]
    ids = [[rules[0].id], [rules[0].id, rules[1].id], [rules[1].id], [rules[1].id], []]
    matches = [Match(golden=i, extracted=ids[i], verdict=verdict, reason="") for i, verdict in enumerate(verdicts)]

    report = comparison_report(golden, rules, matches)

    assert (report["score"], report["result"]) == (50, "REWORK")
    assert [each["golden_id"] for each in report["differences"]] == verdicts[1:4]
    assert [each["kri_id"] for each in report["extra_in_extracted"]] == [rules[2].id]
    assert [grade(score) for score in (80, 79.9, 60, 59.9)] == ["PASS", "ITERATE", "ITERATE", "REWORK"]


def test_a_missing_rule_is_looked_for_by_its_visit_and_procedure():
    _, rules = rules_of(table(["Day 1", "Day 8"], {"12-lead ECG": "XX", "Weight": "XX"}))
    index = Index(rules)

    assert index.with_key_terms("D8- A 12-lead ECG tracing is filed in the binder.")[0].name == "D8- 12-lead ECG"
    assert index.with_key_terms("Envelopes are sealed.") == []
    assert numbers_lacking("V3- Done on Day 8, within 2 hours.", rules) == ["2 hour"]
