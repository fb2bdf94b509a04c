"""Finds each reviewed fact again among the facts of a new extraction."""

from collections.abc import Collection
from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among
from models.review import FactReview
from services.exports.facts import FACT_TABLES, Json, rows_by_publication
from services.publications.evidence_rows import IDENTITY
from services.publications.names import plain

_FIGURES = ("value", "value_status", "percent", "n", "p")


def lay_reviews_over(session: Session, ids: Collection[int]) -> None:
    """A fact keeps its key unless the model names it differently. Then its quote and its figure give it away."""
    reviews = standing_reviews(session, ids)
    extracted = model_facts(session, {review.publication_id for review in reviews}) if reviews else {}
    free = {id: dict(facts) for id, facts in extracted.items()}
    for review in sorted(reviews, key=lambda review: review.key not in extracted[review.publication_id]):
        every, left = extracted[review.publication_id], free[review.publication_id]
        review.covers = _by_key(review, every, left) or _twin(review, every, left)
        left.pop(review.covers or "", None)
        if review.key in every and review.key != review.covers:
            review.key = new_key()
    session.flush()


def new_key() -> str:
    """For a fact that has none from the model."""
    return uuid4().hex[:20]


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


def _by_key(review: FactReview, every: Collection[str], free: dict[str, Json]) -> str | None:
    """Facts that nothing else tells apart have numbered keys, which move when one of them comes or goes."""
    for key in filter(None, (review.key, review.covers)):
        before, now = (_numbered_with(key, keys) for keys in ([key, *review.other_keys], every))
        if key in free and len(before) == len(now):
            return key
        if same := [
            other for other in now if other in free and any(_has_figure(free[other], k) for k in _known(review))
        ]:
            return same[0]
    return None


def _numbered_with(key: str, keys: Collection[str]) -> list[str]:
    return [other for other in dict.fromkeys(keys) if other.partition("-")[0] == key.partition("-")[0]]


def _twin(review: FactReview, every: dict[str, Json], free: dict[str, Json]) -> str | None:
    arms = {fact.get("arm") for fact in every.values()} - {None}

    def is_twin(fact: Json, known: Json) -> bool:
        # Two arms often share a figure, such as "not reached".
        is_other_arm = known.get("arm") in arms and fact.get("arm") not in (known["arm"], None)
        is_alike = _has_figure(fact, known) or _likeness(fact, known) == len(IDENTITY)
        return is_alike and not is_other_arm and _is_same_place(fact, known)

    twins = [
        fact
        for key, fact in free.items()
        if key not in review.other_keys
        and fact["kind"] == review.kind
        and any(is_twin(fact, known) for known in _known(review))
    ]
    best = max(twins, key=lambda fact: _likeness(fact, review.fact), default=None)
    return best["key"] if best else None


def _known(review: FactReview) -> list[Json]:
    return [known for known in (review.fact, review.original) if known]


def _likeness(fact: Json, known: Json) -> int:
    return sum(plain(str(fact.get(name))) == plain(str(known.get(name))) for name in IDENTITY)


def _has_figure(fact: Json, known: Json) -> bool:
    figure = next((name for name in _FIGURES if known.get(name) is not None), "value")
    return fact.get(figure) == known.get(figure)


def _is_same_place(fact: Json, known: Json) -> bool:
    if fact["quote"] in known["quote"] or known["quote"] in fact["quote"]:
        return True
    spans = [(each["quote_start"], each["quote_end"]) for each in (fact, known) if each.get("quote_start") is not None]
    return len(spans) == 2 and max(start for start, _ in spans) < min(end for _, end in spans)
