import pytest

from services.evaluation.extracted import Extracted
from services.evaluation.labels import Labels
from services.evaluation.scoring import score_publication
from services.evaluation.tally import Score, Tally

ABSTRACT = "Patients had alfamab or best supportive care (BSC)."
LABELLED_ARMS = [{"name": "alfamab"}, {"name": "BSC"}]
ARMS = [{"name": "Alfamab arm", "kind": "experimental"}, {"name": "best supportive care", "kind": "control"}]
MEDIAN = {"endpoint": "OS", "statistic": "median", "value": 9.5, "unit": "months", "low": 7, "high": "not_reached"}
RATIO = {"endpoint": "OS", "measure": "HR", "value": 0.6}


def scored(labels, evidence):
    tally = Tally()
    labels = Labels.model_validate({"pmid": "1", "arms": LABELLED_ARMS, **labels})
    score_publication(labels, Extracted({"abstract": ABSTRACT, "arms": ARMS, **evidence}), tally)
    return tally


def differing(kind, label, fact):
    return [
        key for found in scored({kind: [label]}, {kind: [fact]}).disagreements for key in found.keys or [found.type]
    ]


@pytest.mark.parametrize(
    ("label", "fact"),
    [
        ({"arm": "BSC"}, {"arm": "best supportive care", "endpoint": "Overall survival"}),
        ({"timepoint": "1 year"}, {"timepoint": "12 months"}),
        ({"timepoint": "final analysis"}, {"variant": "final analysis"}),
        ({"timepoint": "final analysis"}, {"endpoint": "OS at the final analysis", "timepoint": "study closure"}),
        ({"subgroup": "PD-L1 of 50% or more"}, {"subgroup": "PD-L1 ≥50%", "total": 80}),
    ],
)
def test_names_are_matched_by_meaning(label, fact):
    assert differing("measurements", MEDIAN | label, MEDIAN | fact) == []


@pytest.mark.parametrize(
    ("change", "keys"),
    [
        ({"value": 9.6}, ["missed", "extra"]),
        ({"low": 7.1}, ["low"]),
        ({"high": None}, ["high"]),
        ({"unit": "weeks"}, ["unit"]),
        ({"endpoint": "PFS"}, ["endpoint"]),
        ({"arm": "best supportive care"}, ["arm"]),
        ({"subgroup": "women over 65"}, ["subgroup"]),
        ({"timepoint": "2 years"}, ["timepoint"]),
    ],
)
def test_any_other_number_or_name_disagrees(change, keys):
    assert differing("measurements", MEDIAN | {"arm": "alfamab"}, MEDIAN | {"arm": "Alfamab arm"} | change) == keys


def test_a_ratio_has_a_direction_and_a_bare_p_has_none():
    label, turned = {"arm": "alfamab", "versus": "BSC"}, {"arm": "best supportive care", "versus": "Alfamab arm"}
    assert differing("comparisons", RATIO | label, RATIO | turned) == ["arm", "versus"]
    assert differing("comparisons", {"endpoint": "OS", "p": 0.02} | label, {"endpoint": "OS", "p": 0.02} | turned) == []


def test_a_label_may_leave_out_a_historical_control_but_no_other_reference():
    arms = [*ARMS, {"name": "earlier cohort", "kind": "historical_control"}]
    for versus, right in (("earlier cohort", 1), ("best supportive care", 0)):
        evidence = {"arms": arms, "comparisons": [RATIO | {"arm": "Alfamab arm", "versus": versus}]}
        assert scored({"comparisons": [RATIO | {"arm": "alfamab"}]}, evidence).scores["comparisons"].right == right


def test_a_name_does_not_match_when_another_label_is_closer():
    labels = [{"term": "neutropenia", "percent": 5}, {"term": "febrile neutropenia", "percent": 2}]
    tally = scored({"adverse_events": labels}, {"adverse_events": [{"term": "Febrile neutropaenia", "percent": 5}]})
    assert [(found.type, found.keys) for found in tally.disagreements] == [("missed", ()), ("differs", ("term",))]


def test_each_label_is_matched_once_and_flagged_facts_leave_the_verified_score():
    evidence = [MEDIAN, MEDIAN | {"verdict": "flagged"}]
    scores = scored({"measurements": [MEDIAN, MEDIAN | {"value": 4}]}, {"measurements": evidence}).scores
    assert scores["all facts"] == Score(right=1, extracted=2, labelled=2)
    assert scores["all facts, verified"] == Score(right=1, extracted=1, labelled=2)
    assert (scores["all facts, verified"].precision, scores["all facts, verified"].recall) == (1, 0.5)


def test_marked_numbers_are_scored_with_and_without_their_arm():
    spans = [{"label": "iv-cont-median", "text": "9·5 months"}, {"label": "cv-bin-abs", "text": "Twelve"}]
    evidence = {"measurements": [MEDIAN | {"arm": "Alfamab arm"}], "adverse_events": [{"arm": "Alfamab arm", "n": 12}]}
    scores = scored({"spans": spans}, evidence).scores
    assert (scores["result numbers"], scores["result numbers, by arm"]) == (Score(2, 2, 2), Score(1, 2, 2))
    assert "all facts" not in scores


def test_answers_about_the_trial_are_scored():
    labels = {
        "primary_endpoint": "NEGATIVE",
        "enrols_localized": False,
        "enrols_metastatic": True,
        "tumor_type": ["NSCLC", "General metastases"],
    }
    diseases = [{"name": "Non-small cell lung cancer", "extents": ["metastatic"]}]
    tally = scored(labels, {"design": {"primary_endpoint_met": True}, "diseases": diseases})
    assert tally.scores["tumour type"] == tally.scores["enrols metastatic disease"] == Score(1, 1, 1)
    assert [(found.kind, found.type) for found in tally.disagreements] == [("primary endpoint met", "extra")]
