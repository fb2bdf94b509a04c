"""What the pages about publications show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import null, select
from sqlalchemy.orm import Session

from models.publication import Publication
from models.review import SignOff
from models.step_result import State, StepResult
from models.study import PublicationIntervention, TrialArm, TrialSubgroup
from models.trial_report import TrialLink, TrialReport
from services.evidence.search import facts_of
from services.exports.facts import Json, as_fact
from services.question import Question
from services.reviews.fields import as_typed
from services.reviews.overlay import model_facts, standing_reviews
from services.step import ModelStep, Step

PAGE = 50


@dataclass(frozen=True)
class Reading:
    """All that was read from one publication, with reviewers' decisions laid over it."""

    trials: list[TrialLink]
    design: TrialReport | None
    arms: list[TrialArm]
    interventions: list[PublicationIntervention]
    subgroups: list[TrialSubgroup]
    facts: list[Json]
    # By a reviewed fact's key, what the model now says, where that is something else.
    model_says: dict[str, Json]
    uncovered: list[Json]
    signed_off: SignOff | None

    @classmethod
    def of(cls, session: Session, publication: Publication) -> "Reading":
        id = publication.id

        def own(model: Any) -> list[Any]:
            return list(session.scalars(select(model).where(model.publication_id == id).order_by(model.id)))

        design, facts = next(iter(own(TrialReport)), None), facts_of(session, [id])[id]
        reviews, extracted = standing_reviews(session, [id]), model_facts(session, [id])[id]
        model_says = {}
        for review in reviews:
            said = as_fact(extracted.get(review.covers or "", review.fact))
            if as_typed(review.kind, said) != as_typed(review.kind, as_fact(review.fact)):
                model_says[review.key] = said
        signed = session.scalar(select(SignOff).filter_by(publication_id=id, source_hash=publication.source_hash))
        added = [(f["quote_start"], f["quote_end"]) for f in facts if f["verdict"] == "added"]
        omissions = design.omissions if design and not signed else []
        uncovered = [each for each in omissions if not any(start <= each["start"] < end for start, end in added)]
        arms, interventions, subgroups = map(own, (TrialArm, PublicationIntervention, TrialSubgroup))
        return cls(own(TrialLink), design, arms, interventions, subgroups, facts, model_says, uncovered, signed)


def list_publications(session: Session, before: int, failed_in: str | None) -> tuple[Sequence[Any], bool]:
    """The latest imported first, each with the cause if they are those that failed in a step; and if there are more."""
    listed = select(Publication, StepResult.reason if failed_in else null())
    if failed_in:
        failed = StepResult.step == failed_in, StepResult.state == State.FAILED
        listed = listed.join(StepResult, StepResult.subject_id == Publication.id).where(*failed)
    listed = listed.where(
        ~Publication.hidden, ~Publication.confidential, *([Publication.id < before] if before else [])
    )
    rows = session.execute(listed.order_by(Publication.id.desc()).limit(PAGE + 1)).all()
    return rows[:PAGE], len(rows) > PAGE


def questions_of(session: Session, step: Step[Any], publication: Publication) -> Sequence[Question[Any]]:
    """What a step would show the model now. One whose questions take a search is not asked."""
    row = session.get(StepResult, (publication.id, step.name))
    has_its_input = row and row.state in (State.DONE, State.FAILED)
    if isinstance(step, ModelStep) and has_its_input and not step.slow_questions:
        return step.questions(session, [publication])
    return []
