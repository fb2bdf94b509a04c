"""Signed-off publications as labels for `pipeline eval`."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from models.publication import Publication
from models.review import Decision, FactReview
from services.checks.facts import KINDS
from services.exports.facts import Json, as_fact
from services.reviews.overlay import standing_reviews
from services.reviews.queue import IS_SIGNED_OFF

_CODE_S_OWN = ("problems", "notes", "arm_support", "concept_id")


def labels(session: Session, *which: ColumnElement[bool]) -> Iterator[Json]:
    """Only what people have decided, so that the model is never scored on its own word."""
    signed = select(Publication).where(IS_SIGNED_OFF, ~Publication.hidden, *which).order_by(Publication.id)
    for publication in session.scalars(signed.execution_options(yield_per=100)):
        reviews = [r for r in standing_reviews(session, [publication.id]) if r.decision is not Decision.REJECTED]
        reviews.sort(key=lambda review: review.fact["quote_start"])
        arms = dict.fromkeys(r.fact[side] for r in reviews for side in ("arm", "versus") if side in r.fact)
        yield {
            "id": publication.label,
            "title": publication.title,
            "abstract": publication.abstract,
            "arms": [{"name": name} for name in arms],
            **{kind: [_label(review) for review in reviews if f"{review.kind}s" == kind] for kind in KINDS},
        }


def count_unfinished(session: Session, *which: ColumnElement[bool]) -> int:
    """Publications with decisions but no sign-off for their present text."""
    begun = Publication.id.in_(select(FactReview.publication_id).where(FactReview.stands))
    return session.scalar(select(func.count()).where(begun, ~IS_SIGNED_OFF, ~Publication.hidden, *which)) or 0


def _label(review: FactReview) -> Json:
    fact = {key: value for key, value in as_fact(review.fact).items() if key not in _CODE_S_OWN}
    return fact | {"reviewed_by": review.reviewer}
