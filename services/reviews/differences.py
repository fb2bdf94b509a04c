"""Where the model and a reviewer differ."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from services.exports.facts import Json, as_fact
from services.reviews.fields import as_typed
from services.reviews.overlay import model_facts, standing_reviews


def note_what_model_says(session: Session, facts: Sequence[Json]) -> None:
    """Sets `model_says` on each reviewed fact for which the model now has another, or (empty) no longer has any."""
    reviewed = {(fact["publication_id"], fact["key"]): fact for fact in facts if "reviewed_by" in fact}
    if not reviewed:
        return
    ids = {id for id, _ in reviewed}
    extracted = model_facts(session, ids)
    for review in standing_reviews(session, ids):
        fact = reviewed.get((review.publication_id, review.key))
        said = as_fact(extracted[review.publication_id].get(review.covers or "", {}))
        if fact and (said or review.original) and as_typed(review.kind, said) != as_typed(review.kind, fact):
            fact["model_says"] = said
