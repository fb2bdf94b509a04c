"""Finds each reviewed fact again among the facts of a new extraction."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among
from models.review import FactReview
from services.exports.facts import FACT_TABLES, Json, rows_by_publication

_FIGURES = ("value", "value_status", "percent", "n", "p")
_NAMES = ("endpoint", "term", "arm", "versus", "subgroup", "timepoint", "statistic", "measure", "grade_min")


def lay_reviews_over(session: Session, ids: Collection[int]) -> None:
    """A fact keeps its key unless the model names it differently. Then its quote and its figure give it away."""
    reviews = standing_reviews(session, ids)
    extracted = model_facts(session, {review.publication_id for review in reviews}) if reviews else {}
    for review in sorted(reviews, key=lambda review: review.key not in extracted[review.publication_id]):
        free = extracted[review.publication_id]
        review.covers = next((key for key in (review.key, review.covers) if key in free), None) or _twin(review, free)
        free.pop(review.covers or "", None)
    session.flush()


def standing_reviews(session: Session, ids: Collection[int]) -> list[FactReview]:
    standing = select(FactReview).where(among(FactReview.publication_id, ids), FactReview.stands)
    return list(session.scalars(standing.order_by(FactReview.id)))


def model_facts(session: Session, ids: Collection[int]) -> dict[int, dict[str, Json]]:
    """What the model said, by publication and key."""
    facts: dict[int, dict[str, Json]] = {id: {} for id in ids}
    for kind, model in FACT_TABLES.items():
        for id, rows in rows_by_publication(session, model, list(ids)).items():
            facts[id] |= {row["key"]: row | {"kind": kind.removesuffix("s")} for row in rows}
    return facts


def _twin(review: FactReview, facts: dict[str, Json]) -> str | None:
    twins = [
        fact
        for key, fact in facts.items()
        if key not in review.other_keys
        and fact["kind"] == review.kind
        and any(_is_same_figure(fact, known) for known in (review.fact, review.original) if known)
    ]
    best = max(twins, key=lambda fact: sum(fact.get(name) == review.fact.get(name) for name in _NAMES), default=None)
    return best["key"] if best else None


def _is_same_figure(fact: Json, known: Json) -> bool:
    figure = next((name for name in _FIGURES if known.get(name) is not None), "value")
    return fact.get(figure) == known.get(figure) and _is_same_place(fact, known)


def _is_same_place(fact: Json, known: Json) -> bool:
    if fact["quote"] in known["quote"] or known["quote"] in fact["quote"]:
        return True
    spans = [(each["quote_start"], each["quote_end"]) for each in (fact, known) if each.get("quote_start") is not None]
    return len(spans) == 2 and max(start for start, _ in spans) < min(end for _, end in spans)
