"""Each model step that reads a whole abstract, on the invented examples, against its cassette."""

import pytest

from models.study import PublicationIntervention, TrialSubgroup
from tests.scripted import rows

pytestmark = pytest.mark.vcr

INTERIM, FINAL, DOSE_FINDING, BASKET, NON_INFERIORITY, NEGATIVE, CARDIOLOGY, COHORT_STUDY = range(1, 9)


def only(facts, **wanted):
    (fact,) = (fact for fact in facts if all(fact.get(key) == value for key, value in wanted.items()))
    return fact


def intent_of(data):
    return data["intent_classification"]["primary_intent"], data["intent_classification"]["trial_relationship"]


def test_extract_trial_identifier(run_on_examples):
    data = run_on_examples("extract_trial_identifier")
    assert [number for number in data if not data[number]["result_study"]] == [COHORT_STUDY]
    assert data[INTERIM]["registry_records"] == data[FINAL]["registry_records"] == ["NCT09990001"]
    assert data[DOSE_FINDING]["registry_records"] == ["NCT09990003", "2022-099903-14"]
    assert data[COHORT_STUDY]["registry_records"] == []
    assert {"PFS", "OS"} <= set(data[INTERIM]["endpoints"])


def test_therapeutic_area_filter(run_on_examples):
    data = run_on_examples("therapeutic_area_filter")
    assert data[CARDIOLOGY]["therapeutic_areas"] == ["cardiology"]
    assert data[NEGATIVE]["therapeutic_areas"] == ["hematology", "oncology"]
    assert not data[CARDIOLOGY]["hematology_oncology_relevant"] and data[BASKET]["hematology_oncology_relevant"]
    assert "therapeutic_areas" not in data[INTERIM], "its trial's registry record has settled the area"


def test_extract_interventions(database, run_on_examples):
    data = run_on_examples("extract_interventions")
    assert [(arm["kind"], arm["n"]) for arm in data[INTERIM]["intervention_arms"]] == [
        ("experimental", 207),
        ("control", 205),
    ]
    assert [arm["kind"] for arm in data[BASKET]["intervention_arms"]] == ["experimental", "historical_control"]
    assert len(data[DOSE_FINDING]["intervention_arms"]) == 1
    backbone = rows(database, PublicationIntervention, PublicationIntervention.name == "azacitidine")
    assert [(row.dose, row.dose_unit, row.verdict) for row in backbone] == [(75, "mg/m2", "verified")] * 2


def test_extract_subgroups(run_on_examples):
    data = run_on_examples("extract_subgroups")
    cohorts = data[DOSE_FINDING]["subgroup_endpoints"]
    assert [(group["kind"], group["dose"]) for group in cohorts] == [("dose_cohort", mg) for mg in (10, 30, 60)]
    assert [group["n"] for group in data[BASKET]["subgroup_endpoints"] if "→" in group["name"]] == [11, 24]
    assert data[NON_INFERIORITY]["subgroup_endpoints"] == [], "an analysis set is no subgroup"


def test_classify_publications(run_on_examples):
    data = run_on_examples("classify_publications")
    interim = data[INTERIM]
    ratio = only(interim["comparisons"], value=0.54)
    assert (ratio["arm"], ratio["versus"], ratio["assessor"]) == ("velotinib", "docetaxel", "independent")
    assert (ratio["low"], ratio["high"], ratio["p_op"], ratio["p"]) == (0.43, 0.68, "<", 0.0001)
    assert only(interim["subgroup_outcome_measures"], endpoint="OS", arm="velotinib")["value"] == "not_reached"
    assert only(interim["adverse_events"], n=1)["percent_op"] == "<"
    assert (interim["study_design"]["data_cutoff"], interim["total_number_of_participants"]) == ("2023-03-15", 412)

    assert only(data[DOSE_FINDING]["adverse_events"], n=19)["counts"] == "events"
    assert only(data[DOSE_FINDING]["subgroup_outcome_measures"], endpoint="DOR")["high"] == "not_estimable"
    assert data[DOSE_FINDING]["is_partial_result"] and not data[FINAL]["is_partial_result"]
    assert only(data[BASKET]["subgroup_outcome_measures"], value=46)["notes"], "5 of 11 is not 46%"
    tested = only(data[NON_INFERIORITY]["comparisons"], value=1.03)
    assert (tested["margin"], tested["ci_level"], tested["p_sides"]) == (1.3, 90, 1)
    assert (data[NEGATIVE]["trial_conclusion"], data[NEGATIVE]["study_design"]["primary_endpoint_met"]) == (
        "negative",
        False,
    )


def test_extract_diseases(run_on_examples):
    data = run_on_examples("extract_diseases")
    (lung,) = data[INTERIM]["patient_population_diseases"]
    assert (lung["stages"], lung["treatment_settings"]) == (["IV"], ["previously_treated"])
    assert [marker["name"] for marker in lung["biomarkers"]] == ["MET"]
    assert len(data[BASKET]["patient_population_diseases"]) == 2
    assert data[NON_INFERIORITY]["patient_population_diseases"][0]["treatment_settings"] == ["adjuvant"]


def test_tag_investigational_interventions(database, run_on_examples):
    run_on_examples("tag_investigational_interventions")
    roles = {(row.arm, row.name): row.intervention_role for row in rows(database, PublicationIntervention)}
    assert roles["dalmorasib", "dalmorasib"] == roles["velotinib", "velotinib"] == "investigational"
    assert roles["dalmorasib", "azacitidine"] == "combination"
    assert roles["placebo", "azacitidine"] == roles["placebo", "placebo"] == "comparator"


def test_extract_dose_evidence(database, run_on_examples):
    run_on_examples("extract_dose_evidence")
    doses = {row.name: row.dose_evidence for row in rows(database, PublicationIntervention)}
    escalation = {"context_type": "escalation", "dose_min": 10, "dose_max": 60, "rp2d": 30, "mtd": None}
    assert escalation.items() <= doses["torvetamab"].items()
    assert {"single_dose": 1250, "units": "mg/m2", "verdict": "verified"}.items() <= doses["capecitabine"].items()
    assert doses["placebo"] is None


def test_classify_intent(run_on_examples):
    data = run_on_examples("classify_intent")
    assert intent_of(data[FINAL]) == ("efficacy", "final_analysis")
    assert intent_of(data[DOSE_FINDING]) == ("dose_finding", "interim_analysis")
    assert "non_inferiority" in data[NON_INFERIORITY]["intent_classification"]["secondary_intents"]


def test_extract_treatment_lines(database, run_on_examples):
    data = run_on_examples("extract_treatment_lines")
    overall = rows(database, TrialSubgroup, TrialSubgroup.name == "Overall")
    assert sorted(line for row in overall for line in row.treatment_lines) == [
        "1L",
        "2L",
        "2L",
        "2L+",
        "4L+",
        "adjuvant",
    ]
    (myeloma,) = (row for row in overall if row.treatment_lines == ["4L+"])
    assert (myeloma.min_prior_lines, myeloma.max_prior_lines, myeloma.median_prior_lines) == (3, None, 5)
    (cohort,) = rows(database, TrialSubgroup, TrialSubgroup.dose == 30)
    assert (cohort.min_prior_lines, cohort.median_prior_lines) == (3, None), "the median is the whole trial's"
    prior = only(data[INTERIM]["treatment_context"], subgroup="Overall")["prior_therapies"]
    assert [(therapy["therapy_class"], therapy["exposure"]) for therapy in prior] == [("platinum", "all")]


def test_triage_publication(run_on_examples):
    data = run_on_examples("triage_publication")
    assert [number for number in data if not data[number]["result_study"]] == [COHORT_STUDY]
    assert data[FINAL]["registry_records"] == ["NCT09990001"], "the next trial is only cited"
    assert not data[CARDIOLOGY]["hematology_oncology_relevant"] and data[BASKET]["hematology_oncology_relevant"]
    assert intent_of(data[FINAL]) == ("efficacy", "final_analysis")
    assert intent_of(data[COHORT_STUDY])[1] == "about_other_trials"
