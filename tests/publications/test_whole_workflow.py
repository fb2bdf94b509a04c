from collections import Counter
from functools import partial

from sqlalchemy import update

from models.fact import AdverseEvent
from models.publication import Publication
from models.step_result import StepResult
from models.study import PublicationIntervention, TrialSubgroup
from models.trial_report import TrialLink
from pipeline.testing.answers import emptiest
from services.publications.evidence_rows import TABLES
from services.workflow.advance import advance
from services.workflow.configure import enable, use
from tests.scripted import ABSTRACT, ANSWERS, RASH_QUOTE, arm, contexts, doses, results, rows, safety, settle, standing

INTENT = {"primary_intent": "efficacy", "secondary_intents": ["imaging"], "trial_relationship": "primary_results"}
TRIAGE = ANSWERS["extract_trial_identifier"] | ANSWERS["therapeutic_area_filter"] | INTENT
BOTH = {"triage_publication": TRIAGE, "classify_intent": INTENT}
DOSE_QUOTE = "alfamab 50 mg (n=61)"


def revise(database, id, abstract):
    with database.begin() as session:
        session.execute(update(Publication).where(Publication.id == id).values(abstract=abstract))
        advance(session, [id])


def evidence(database, id):
    tables = (PublicationIntervention, *TABLES)
    columns = {
        model: [c.key for c in model.__table__.columns if c.key not in ("id", "publication_id", "call_id")]
        for model in tables
    }
    return {
        model: sorted(
            str([getattr(row, key) for key in keys]) for row in rows(database, model, model.publication_id == id)
        )
        for model, keys in columns.items()
    }


def test_the_lean_workflow_costs_eight_calls_and_switching_buys_nothing(database, add_publication, stand_in, cli):
    def answer(asked):
        given = (ANSWERS | BOTH).get(asked.step, emptiest)
        return given(asked) if callable(given) else given

    stand_in.answer = answer
    full = add_publication(title="Full", abstract=ABSTRACT)
    assert len(settle(database, **BOTH)) == 10
    lean = add_publication(title="Lean", abstract=ABSTRACT)
    cli("run", "publications_lean")

    assert len(stand_in.asked) == 8 and all("Title: Lean" in asked.text for asked in stand_in.asked)
    assert evidence(database, lean) == evidence(database, full)
    for workflow in ("publications", "publications_lean"):
        use(database, workflow)
        assert settle(database) == []
        by_full, by_lean = (publication.llm_data for publication in rows(database, Publication))
        for key in ("result_study", "endpoints", "therapeutic_areas", "hematology_oncology_relevant"):
            assert by_lean[key] == by_full[key]
        assert by_lean["intent_classification"] == by_full["intent_classification"] == INTENT

    revise(database, full, f"{ABSTRACT} Revised.")
    assert settle(database, **BOTH)[0].step == "triage_publication"


def test_no_call_is_bought_for_a_lone_treatment_s_role_or_for_a_dose_that_is_not_printed(database, add_publication):
    undosed = add_publication(title="Undosed", abstract=ABSTRACT.replace(" 50 mg", ""))
    add_publication(title="Levels", abstract=ABSTRACT.replace("50 mg", "10–40 µg/kg"))
    asked = settle(database, extract_interventions={"arms": [arm("alfamab", "experimental", 61)]})

    assert [one.text.count("Title: Levels") for one in asked if one.step == "extract_dose_evidence"] == [1]
    assert standing(database, undosed, "extract_dose_evidence").reason == "the abstract gives no dose"
    assert "tag_investigational_interventions" not in {one.step for one in asked}
    assert [row.intervention_role for row in rows(database, PublicationIntervention)] == ["investigational"] * 2


def test_a_revised_abstract_reruns_that_publication_alone_and_leaves_nothing_stale(database, add_publication):
    revised, other = (add_publication(title=title, abstract=ABSTRACT) for title in ("Revised", "Other"))
    settle(database)
    untouched = [(row.step, row.updated_at) for row in rows_of(database, other)], evidence(database, other)

    text = ABSTRACT.replace("rash", "nausea").replace("placebo (", "docetaxel (")
    nausea = safety({"term": "nausea", "arm": "alfamab", "n": 6}, quote=RASH_QUOTE.replace("rash", "nausea"))
    revise(database, revised, text)
    assert not any(evidence(database, revised).values())
    fresh = add_publication(title="Revised", abstract=text)
    asked = settle(
        database,
        extract_interventions={"arms": [arm("alfamab", "experimental"), arm("docetaxel", "control")]},
        classify_publications=results(safety=[nausea]),
    )

    assert all("Title: Revised" in question.text for question in asked)
    assert evidence(database, revised) == evidence(database, fresh)
    assert Counter(row.standardized_name for row in rows(database, AdverseEvent)) == {"Rash": 1, "Nausea": 2}
    assert ([(row.step, row.updated_at) for row in rows_of(database, other)], evidence(database, other)) == untouched


def rows_of(database, id):
    with database() as session:
        return session.query(StepResult).filter_by(subject_id=id).order_by(StepResult.step).all()


def test_failed_steps_that_can_be_skipped_hold_nothing_up(database, add_publication):
    id = add_publication(abstract=ABSTRACT)
    enable(database, "web_search_nctids", True)
    failing = ["web_search_nctids", "tag_investigational_interventions", "extract_dose_evidence"]
    settle(database, **{step: {"nonsense": 1} for step in failing})

    assert sorted(row.step for row in rows_of(database, id) if row.state != "done") == sorted(failing)
    assert standing(database, id, "extract_dose_evidence").state == "failed"
    assert [row.standardized_name for row in rows(database, AdverseEvent)] == ["Rash"]


def test_a_searched_id_is_kept_but_links_nothing_until_its_record_is_loaded(database, add_publication, cli, tmp_path):
    add_publication(abstract=ABSTRACT)
    enable(database, "web_search_nctids", True)
    asked = settle(database, web_search_nctids={"registry_ids": ["NCT 09900001\ue200cite\ue202turn0search1\ue201"]})
    assert [a.body["tools"][0]["type"] for a in asked if "tools" in a.body] == ["web_search"]
    assert rows(database, Publication)[0].llm_data["web_search_registry_records"] == ["NCT09900001"]
    assert rows(database, TrialLink) == []

    (tmp_path / "trial.json").write_text('{"protocolSection": {"identificationModule": {"nctId": "NCT09900001"}}}')
    cli("import", "trial.json")
    settle(database)
    assert [(link.registry_id, link.sources) for link in rows(database, TrialLink)] == [("NCT09900001", ["web_search"])]


def test_doses_and_lines_that_the_text_does_not_print_are_flagged(database, add_publication):
    lines = "Patients had a median of three prior lines."
    true, false = (add_publication(title=title, abstract=f"{ABSTRACT} {lines}") for title in ("True", "False"))
    answer = partial(contexts, evidence_quote=lines, treatment_lines=["2L+"], min_prior_lines=1)
    settle(
        database,
        extract_dose_evidence=lambda a: doses(
            a, single_dose=50, mtd=None if "True" in a.text else 75, units="mg", evidence_quote=DOSE_QUOTE
        ),
        extract_treatment_lines=lambda a: answer(a, median_prior_lines=3 if "True" in a.text else 4),
    )

    dose = {(row.publication_id, row.name): row.dose_evidence for row in rows(database, PublicationIntervention)}
    assert dose[true, "placebo"] is None
    assert (dose[true, "alfamab"]["verdict"], dose[false, "alfamab"]["verdict"]) == ("verified", "flagged")
    assert ABSTRACT[dose[true, "alfamab"]["quote_start"] : dose[true, "alfamab"]["quote_end"]] == DOSE_QUOTE
    stored = {
        row.publication_id: (row.treatment_lines, row.median_prior_lines) for row in rows(database, TrialSubgroup)
    }
    assert stored == {true: (["2L+"], 3), false: (None, None)}
    assert rows(database, Publication)[1].llm_data["treatment_context"][0]["verdict"] == "flagged"


def test_status_says_how_often_a_subgroup_was_dropped_even_if_never(database, add_publication, cli):
    add_publication(title="Complete", abstract=ABSTRACT)
    settle(database)
    assert "classify_publications dropped a subgroup in 0 of 1 calls" in cli("status").stdout

    id = add_publication(title="Forgetful", abstract=ABSTRACT)
    settle(database, classify_publications=results(results=[]))
    assert standing(database, id, "classify_publications").state == "failed"
    assert "classify_publications dropped a subgroup in 2 of 3 calls" in cli("status").stdout
