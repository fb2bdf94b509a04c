"""Decisions follow a publication that is merged into another."""

from sqlalchemy.orm import Session

from models.review import FactReview
from services.evidence.superseded import mark_superseded
from services.reviews.overlay import lay_reviews_over, standing_reviews

_KEPT = [column.name for column in FactReview.__table__.columns if column.name not in ("id", "publication_id")]


def carry_reviews(session: Session, id: int, into: int) -> None:
    """They are copied, as the merge may be undone. Where the texts differ, they return to the queue."""
    if reviews := standing_reviews(session, [id]):
        decided = {key for review in standing_reviews(session, [into]) for key in (review.key, review.covers) if key}
        session.add_all(
            FactReview(publication_id=into, **{name: getattr(review, name) for name in _KEPT})
            for review in reviews
            if not decided & {review.key, review.covers}
        )
        session.flush()
        lay_reviews_over(session, [into])
        mark_superseded(session, [into])
