import json
from pathlib import Path

import pytest

from models.review import FactReview
from services.errors import PipelineError
from services.reviews.decisions import FailedChecks, Review
from services.reviews.queue import flagged_facts, uncovered_results
from services.workflow.reopen import redo
from tests.reviewing import add, change, correct, decide, extract, extract_again, facts, found, in_words, verdicts
from tests.scripted import ABSTRACT, OS, OS_QUOTE, PFS_QUOTE, pfs, result, rows, settle, value

MEDIAN = "median PFS; alfamab; 9.5 months (95% CI 7.2 to not reached)"
PLACEBO = "median PFS; placebo; 5.1 months"
RATIO = "PFS; alfamab vs placebo; HR 0.62 (95% CI 0.41 to 0.93), p=0.02"
SURVIVAL = "median OS; alfamab, BRCA mutation; not reached"
RASH = "rash, grade 3-4; alfamab; 10% (6)"
TYPED_SURVIVAL = {"endpoint": "OS", "statistic": "median", "arm": "Alfamab", "subgroup": "BRCA mutation", "value": "NR"}


@pytest.fixture
def id(database, add_publication):
    """The model misread one median, and missed the overall survival."""
    id = add_publication(abstract=ABSTRACT, pmid="1")
    extract(database, results=[pfs(median=9.6)])
    return id


def waiting(database, queue=flagged_facts):
    with database() as session:
        return [item for items in queue(session).items.values() for item in items]


def test_decisions_survive_materializing_and_extracting_again(database, id):
    assert [fact["value"] for fact in waiting(database)] == [9.6]
    correct(database, id, "9.6", value="9.5")
    decide(database, id, "accept", "5.1")
    decide(database, id, "reject", "rash")
    add(database, id, "measurement", quote=OS_QUOTE, **TYPED_SURVIVAL)
    decided = {MEDIAN: "corrected", PLACEBO: "accepted", RATIO: "verified", SURVIVAL: "added", RASH: "rejected"}
    assert verdicts(database, id) == decided and not waiting(database)
    assert [in_words(fact) for fact in found(database)] == [MEDIAN, PLACEBO, RATIO, SURVIVAL]
    assert [in_words(fact) for fact in found(database, endpoint="overall survival")] == [SURVIVAL]

    with database.begin() as session:
        assert redo(session, "post_process_publications", [id])
    assert settle(database) == [] and verdicts(database, id) == decided

    # Another wrong figure, and at last the missed result.
    extract_again(database, results=[pfs(median=9.7), OS])
    assert verdicts(database, id) == decided

    # New names give each fact a new key.
    extract_again(database, results=[pfs() | {"endpoint": "progression-free survival"}], safety=[])
    assert verdicts(database, id) == {
        words.replace("PFS; alfamab vs", "progression-free survival; alfamab vs"): verdict
        for words, verdict in decided.items()
    }
    assert len(found(database, endpoint="progression-free survival")) == 3

    decide(database, id, "undo", "9.5")
    decide(database, id, "undo", "BRCA")
    assert verdicts(database, id)[MEDIAN.replace("PFS", "progression-free survival")] == "verified"
    assert SURVIVAL not in facts(database, id)
    history = [(review.decision, review.stands) for review in rows(database, FactReview)]
    assert history == [
        ("corrected", False),
        ("accepted", True),
        ("rejected", True),
        ("added", False),
        *[("undone", False)] * 2,
    ]


def test_a_decision_on_a_text_that_has_changed_returns_to_the_queue(database, id):
    correct(database, id, "9.6", value="9.5")
    decide(database, id, "reject", "rash")
    add(database, id, "measurement", quote=OS_QUOTE, **TYPED_SURVIVAL)

    change(database, id, abstract=f"Erratum. {ABSTRACT.replace('9·5', '9·8')}")
    assert not found(database, "flagged")
    with pytest.raises(PipelineError, match="no evidence now"), database.begin() as session:
        Review(session, id, "someone")
    revised = pfs(median=9.8) | {"quote": PFS_QUOTE.replace("9·5", "9·8")}
    extract(database, results=[revised])

    queued = {in_words(fact): fact for fact in waiting(database)}
    assert queued.keys() == {MEDIAN, RASH, SURVIVAL}
    assert queued[MEDIAN]["problems"] == ["The text has changed since this was corrected."]
    assert queued[MEDIAN]["model_says"]["value"] == 9.8
    assert [in_words(fact) for fact in found(database)] == [PLACEBO, RATIO]

    with pytest.raises(PipelineError, match="Correct"):
        decide(database, id, "accept", "9.5")
    decide(database, id, "undo", "9.5")
    decide(database, id, "reject", "rash")
    decide(database, id, "accept", "BRCA")
    now = facts(database, id)
    assert not waiting(database) and now[MEDIAN.replace("9.5", "9.8")]["verdict"] == "verified"
    assert now[RASH]["problems"] == []
    assert (now[SURVIVAL]["verdict"], now[SURVIVAL]["quote_start"]) == ("added", ABSTRACT.index(OS_QUOTE) + 9)


def test_a_reviewers_figures_are_checked_as_the_models_are(database, id):
    with pytest.raises(FailedChecks, match=r"9\.9"):
        correct(database, id, "9.6", value="9.9")
    with pytest.raises(PipelineError, match="quote is not in the abstract"):
        correct(database, id, "9.6", insist=True, value="9.5", quote="Words that nobody has printed.")
    assert not rows(database, FactReview)

    assert [result["text"][:3] for result in waiting(database, uncovered_results)] == ["9·5"]
    correct(database, id, "9.6", insist=True, value="9.9")
    (overruled,) = (fact for fact in found(database) if fact.get("value") == 9.9)
    assert overruled["verdict"] == "corrected" and overruled["problems"] and waiting(database, uncovered_results)
    correct(database, id, "9.9", value="9.5")
    assert not waiting(database, uncovered_results)


def test_a_decision_stays_with_its_figure_among_facts_that_nothing_else_tells_apart(database, add_publication):
    first, second = "The response rate was 31% with alfamab.", "Later, the response rate was 44% with alfamab."

    def rate(quote, percent):
        return result(quote=quote, endpoint="ORR", unit="percent", values=[value(arm="alfamab", value=percent)])

    id = add_publication(abstract=f"{ABSTRACT} {first} {second}")
    extract(database, results=[rate(first, 31), rate(second, 44)], safety=[])
    decide(database, id, "reject", "31%")
    extract_again(database, results=[rate(second, 44)], safety=[])
    assert verdicts(database, id) == {"ORR; alfamab; 31%": "rejected", "ORR; alfamab; 44%": "verified"}

    decide(database, id, "accept", "44%")
    extract_again(database, results=[rate(first, 31), rate(second, 44)], safety=[])
    assert verdicts(database, id) == {"ORR; alfamab; 31%": "rejected", "ORR; alfamab; 44%": "accepted"}


def test_decisions_follow_a_publication_that_is_merged_into_another(database, cli):
    def load(*records):
        Path("records.jsonl").write_text("\n".join(json.dumps(record | {"abstract": ABSTRACT}) for record in records))
        cli("import", "records.jsonl")
        settle(database)

    load({"pmid": "7", "title": "Alfamab in ovarian cancer"})
    load({"doi": "10.5555/7", "title": "A different heading altogether"})
    decide(database, 2, "reject", "rash")
    load({"pmid": "7", "doi": "10.5555/7", "title": "Alfamab in ovarian cancer"})

    assert {fact["publication_id"] for fact in found(database)} == {1}
    assert RASH not in map(in_words, found(database)) and facts(database, 1)[RASH]["reviewed_by"] == "first reviewer"


def test_signed_off_publications_are_labels_for_eval(database, id, cli):
    def sign_off():
        with database.begin() as session:
            Review(session, id, "second reviewer").sign_off()

    with pytest.raises(PipelineError, match="flagged facts first"):
        sign_off()
    correct(database, id, "9.6", value="9.5")
    decide(database, id, "reject", "rash")
    unfinished = cli("export", "labels")
    assert not unfinished.stdout and "not signed off: 1" in unfinished.stderr

    sign_off()
    extract_again(database, results=[pfs(median=9.6), OS])
    cli("export", "labels", "-o", "labels.jsonl")
    labels = json.loads(Path("labels.jsonl").read_text(encoding="utf-8"))
    assert [(fact["value"], fact["reviewed_by"]) for fact in labels["measurements"]] == [
        (9.5, "first reviewer"),
        (5.1, "second reviewer"),
    ]
    assert (len(labels["comparisons"]), labels["adverse_events"]) == (1, [])
    # The model is scored on what it said, not on the correction.
    scores = json.loads(cli("eval", "labels.jsonl", "--json").stdout)["scores"]
    assert {"right": 1, "extracted": 3, "labelled": 2}.items() <= scores["measurements"].items()

    change(database, id, abstract=f"{ABSTRACT} Revised.")
    assert not cli("export", "labels").stdout
