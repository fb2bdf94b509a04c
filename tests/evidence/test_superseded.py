from collections import defaultdict

import pytest
from sqlalchemy import text

from services.evidence.reports import MOST_RIVALS, Report, pairs_to_compare, replaced
from services.evidence.trials import find_trial
from tests.reviewing import change, correct, decide, facts, found
from tests.scripted import ABSTRACT, ANSWERS, pfs, results, settle

TRIAL = "NCT01234567"
ONLY_PFS = {"results": [pfs()], "safety": [], "subgroups_without_results": ["BRCA mutation"]}


def report(cutoff, fact=(), id=0, **about):
    stated = {"key": "k", "verdict": "verified", "endpoint": "PFS", "arm": "alfamab", "data_cutoff": cutoff}
    return Report(id, {TRIAL}, facts=[defaultdict(lambda: None, stated | dict(fact))], **about)


@pytest.mark.parametrize(
    ("later", "doubts"),
    [
        (report("2024-01"), [None]),
        (report("2024", {"arm": "the Alfamab alone group"}), [None]),
        (report("2022"), []),
        (report("2024", {"arm": "placebo"}), []),
        (report("2024", {"subgroup": "BRCA"}), []),
        (report("2024", {"endpoint": "OS"}), []),
        (report("2024", {"timepoint": "2 years"}), []),
        (report("2024", {"verdict": "flagged"}), []),
        (report(None), ["a data cutoff is not stated"]),
        (report("2023"), ["the data cutoffs do not differ"]),
        (report("2024", {"assessor": "investigator"}), ["only one of them names the assessor"]),
        (report("2024", participants=40), ["the later one has fewer patients"]),
    ],
)
def test_only_the_same_result_at_a_later_cutoff_replaces(later, doubts):
    assert [doubt for _, doubt in replaced(report("2023-06", participants=120), later)] == doubts


def test_assessors_and_trials_are_kept_apart_and_times_are_compared_in_months():
    assert not list(replaced(report("2023", {"assessor": "independent"}), report("2024", {"assessor": "investigator"})))
    assert list(replaced(report("2023", {"timepoint": "24 months"}), report("2024", {"timepoint": "2-year"})))
    assert not report("2023").is_of_same_trial(Report(1, {TRIAL, "NCT07654321"}))


def test_a_trial_with_very_many_reports_costs_no_more_for_each():
    reports = [report(str(1700 + id), id=id) for id in range(300)]
    rare = [report(cutoff, {"endpoint": "OS"}, id) for id, cutoff in ((300, "1600"), (301, "1601"))]
    pairs = pairs_to_compare(reports + rare, set(range(302)))
    assert len(pairs) <= 302 * (MOST_RIVALS + 1)
    assert {old.id for old, by in pairs if list(replaced(old, by))} == {*range(299), 300}


def test_no_result_of_a_trial_counts_twice(database, add_publication, cli):
    def reported(pmid, date, cutoff, **answer):
        id = add_publication(pmid=pmid, abstract=f"{ABSTRACT.replace('May 2, 2024', date)} Registered as {TRIAL}.")
        own = ANSWERS["extract_trial_identifier"] | {"own_registry_ids": [TRIAL]}
        settle(database, extract_trial_identifier=own, classify_publications=results(data_cutoff=cutoff, **answer))
        return id

    def current():
        return [fact["publication"] for fact in found(database, endpoint="median PFS", drug="placebo")]

    def order():
        with database() as session:
            trial = find_trial(session, TRIAL.lower())
        return [each.publication.id for each in trial.reports], trial.is_order_unclear

    # The later report is imported first, and repeats only the PFS.
    later = reported("2", "June 1, 2025", "2025-06-01", **ONLY_PFS)
    earlier = reported("1", "May 2, 2024", "2024-05-02")
    assert [fact.get("superseded_by") for fact in facts(database, earlier).values()] == [*["pmid:2"] * 3, None, None]
    assert order() == ([earlier, later], False)
    exported = cli("export", "evidence")
    assert "Facts written: 5." in exported.stderr and "Superseded facts left out: 3" in exported.stderr
    assert "Facts written: 8." in cli("export", "evidence", "--include-superseded").stderr
    with database() as session:
        assert session.scalar(text("SELECT count(*) FROM evidence")) == 5
        assert session.execute(text("SELECT * FROM evidence_left_out")).all() == [("superseded", 3)]

    decide(database, later, "reject", "5.1")
    assert current() == ["pmid:1"]
    decide(database, later, "undo", "5.1")
    assert current() == ["pmid:2"]
    change(database, later, retracted=True)
    assert current() == ["pmid:1"]

    undated = reported("3", "recent", None, **ONLY_PFS)
    assert current() == ["pmid:3", "pmid:1"] and order() == ([earlier, later, undated], True)
    assert "may replace: 6" in cli("export", "evidence").stderr
    correct(database, undated, "5.1", data_cutoff="2026")
    assert current() == ["pmid:3"]
