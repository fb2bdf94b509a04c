"""What the tests of reviews, searches and pages do to a database."""

from itertools import count

from sqlalchemy import update

from models.publication import Publication
from models.workflow_step import WorkflowStep
from pipeline.llm.request import current_versions
from pipeline.settings import Settings
from services.evidence.filters import Filters
from services.evidence.search import facts_of, read_facts
from services.evidence.selection import Selection
from services.exports.facts import as_fact
from services.exports.wording import figures_of, what_of, who_of
from services.reviews.decisions import Review
from services.reviews.fields import as_typed
from services.workflow.advance import advance
from services.workflow.registry import Registry
from services.workflow.reopen import refresh
from tests.scripted import OS, results, settle

_models = count(1)


def extract(database, **given):
    """Runs every step on `results(**given)`, which may leave the subgroup out."""
    left_out = [] if OS in given.get("results", [OS]) else ["BRCA mutation"]
    return settle(database, classify_publications=results(subgroups_without_results=left_out, **given))


def extract_again(database, **given):
    """Another model reads every abstract."""
    step = "classify_publications"
    with database.begin() as session:
        session.execute(update(WorkflowStep).filter_by(name=step).values(model=f"model-{next(_models)}"))
        assert refresh(session, step, current_versions(Registry.load(session), Settings())[step])
    assert step in {asked.step for asked in extract(database, **given)}


def change(database, id, **columns):
    with database.begin() as session:
        session.execute(update(Publication).filter_by(id=id).values(**columns))
        advance(session, [id])


def in_words(fact):
    return f"{what_of(fact)}; {who_of(fact)}; {figures_of(fact)}"


def facts(database, id):
    """All of a publication's, by their words."""
    with database() as session:
        found = facts_of(session, [id])[id]
    assert len({fact["key"] for fact in found}) == len(found)
    return {in_words(fact): fact for fact in found}


def verdicts(database, id):
    return {words: fact["verdict"] for words, fact in facts(database, id).items()}


def key_of(database, id, words):
    (key,) = (fact["key"] for said, fact in facts(database, id).items() if words in said)
    return key


def decide(database, id, action, words):
    key = key_of(database, id, words)
    with database.begin() as session:
        getattr(Review(session, id, "first reviewer"), action)(key)


def correct(database, id, words, insist=False, **typed):
    key = key_of(database, id, words)
    with database.begin() as session:
        review = Review(session, id, "first reviewer")
        fact = as_fact(review.facts[key])
        review.save(fact["kind"], as_typed(fact["kind"], fact) | {"quote": fact["quote"]} | typed, key, insist=insist)


def add(database, id, kind, **typed):
    with database.begin() as session:
        Review(session, id, "second reviewer").save(kind, typed)


def found(database, *include, **filters):
    with database() as session:
        selection = Selection(session, Filters.of(filters, include))
        return read_facts(session, selection.shows(selection.ids))
