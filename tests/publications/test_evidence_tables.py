import pytest
from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError

from models.fact import AdverseEvent, TrialComparison, TrialOutcomeMeasure
from models.publication import Publication
from models.study import PublicationIntervention, TrialArm, TrialEndpoint, TrialSubgroup
from services.publications.evidence_rows import TABLES
from services.publications.post_process_publications import PostProcessPublications
from services.workflow.advance import advance
from tests.scripted import ABSTRACT, OS, RASH, arm, pfs, results, rows, settle, standing


def everything(database):
    with database() as session:
        return {model: session.execute(select(model.__table__).order_by(model.id)).all() for model in TABLES}


def revise(database, id, abstract):
    with database.begin() as session:
        session.execute(update(Publication).where(Publication.id == id).values(abstract=abstract))
        advance(session, [id])


def materialize_again(database, id, change=lambda data: None):
    with database.begin() as session:
        publication = session.get(Publication, id)
        change(publication.llm_data)
        PostProcessPublications().run(session, [publication])


def test_answers_become_rows_that_keep_their_ids_and_later_steps_work(database, add_publication):
    id = add_publication(abstract=ABSTRACT)
    settle(database)

    median, _, unreached = rows(database, TrialOutcomeMeasure)
    assert (median.arm, median.subgroup, median.value, median.low) == ("alfamab", "Overall", 9.5, 7.2)
    assert (median.high, median.high_status, median.data_cutoff) == (None, "not_reached", "2024-05-02")
    assert median.verdict == "verified" and median.call_id
    assert (unreached.subgroup, unreached.value, unreached.value_status) == ("BRCA mutation", None, "not_reached")
    assert [(e.name, e.is_primary) for e in rows(database, TrialEndpoint)] == [("PFS", True), ("OS", False)]
    assert {s.name: s.is_baseline for s in rows(database, TrialSubgroup)} == {"Overall": True, "BRCA mutation": False}

    with database.begin() as session:
        session.execute(update(AdverseEvent).values(standardized_name="Rash"))
        session.execute(update(TrialSubgroup).values(max_prior_lines=2))
    before = everything(database)
    materialize_again(database, id)
    assert everything(database) == before

    def mend_one_and_drop_two(data):
        data["subgroup_outcome_measures"] = [data["subgroup_outcome_measures"][0] | {"value": 9.9}]

    materialize_again(database, id, mend_one_and_drop_two)
    assert [(m.id, m.key, m.value) for m in rows(database, TrialOutcomeMeasure)] == [(median.id, median.key, 9.9)]
    assert [e.name for e in rows(database, TrialEndpoint)] == ["PFS"]

    revise(database, id, f"Revised. {ABSTRACT}")
    assert not any(everything(database).values()) and not rows(database, PublicationIntervention)
    settle(database)
    again = rows(database, TrialOutcomeMeasure)[0]
    assert (again.key, again.quote_start) == (median.key, median.quote_start + len("Revised. "))

    for broken in ({"versus": "nobody"}, {"p_op": None}, {"value_status": "not_reached"}, {"quote": "another"}):
        with pytest.raises(IntegrityError), database.begin() as session:
            session.execute(update(TrialComparison).values(broken))


def test_what_still_fails_after_one_re_ask_is_flagged_beside_the_rest(database, add_publication):
    add_publication(abstract=ABSTRACT)
    asked = settle(database, classify_publications=results(results=[pfs(median=9.6), OS, OS]))

    first, second = (a for a in asked if a.step == "classify_publications")
    assert (first.turn, second.turn) == (0, 1) and "9.6" in second.messages[-1]["content"]
    assert [m.verdict for m in rows(database, TrialOutcomeMeasure)] == ["flagged", "verified", "verified"]


def test_a_subgroup_dropped_twice_fails_the_row_and_once_does_not(database, add_publication):
    once, twice = (add_publication(abstract=ABSTRACT, title=title) for title in ("once", "twice"))

    def answer(asked):
        return results() if asked.turn and "once" in asked.text else results(results=[pfs()])

    settle(database, classify_publications=answer)
    assert "BRCA mutation" in standing(database, twice, "classify_publications").reason
    assert {m.publication_id for m in rows(database, TrialOutcomeMeasure)} == {once}


def test_results_name_their_own_arms_when_step_5_has_failed(database, add_publication):
    add_publication(abstract=ABSTRACT)
    settle(database, extract_interventions="not JSON")
    assert [(a.name, a.kind) for a in rows(database, TrialArm)] == [("Alfamab", None), ("placebo", None)]
    assert rows(database, TrialComparison)[0].arm == "Alfamab"


def test_a_single_arm_trial_s_facts_name_its_arm(database, add_publication):
    add_publication(abstract=ABSTRACT)
    design = {"phase": "2", "randomized": False, "blinding": None}
    pooled = RASH | {"events": [RASH["events"][0] | {"arm": None}]}
    arms = {"arms": [arm("alfamab", "experimental"), arm("placebo", "historical_control")]}
    settle(database, extract_interventions=arms, classify_publications=results(design=design, safety=[pooled]))
    assert rows(database, AdverseEvent)[0].arm == "alfamab"
