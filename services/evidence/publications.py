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
from services.exports.facts import Json
from services.question import Question
from services.reviews.differences import note_what_model_says
from services.reviews.rechecks import still_uncovered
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
    uncovered: list[Json]
    signed_off: SignOff | None

    @property
    def shared(self) -> Json:
        """The arm and the data cutoff, where all facts have the same. A new fact starts with them."""
        given = {name: {fact[name] for fact in self.facts if name in fact} for name in ("arm", "data_cutoff")}
        given["arm"] |= {arm.name for arm in self.arms}
        return {name: values.pop() for name, values in given.items() if len(values) == 1}

    @classmethod
    def of(cls, session: Session, publication: Publication) -> "Reading":
        id = publication.id

        def own(model: Any) -> list[Any]:
            return list(session.scalars(select(model).where(model.publication_id == id).order_by(model.id)))

        design, facts = next(iter(own(TrialReport)), None), facts_of(session, [id])[id]
        note_what_model_says(session, facts)
        signed = session.scalar(select(SignOff).filter_by(publication_id=id, source_hash=publication.source_hash))
        uncovered = still_uncovered(session, publication, design.omissions, facts) if design and not signed else []
        arms, interventions, subgroups = map(own, (TrialArm, PublicationIntervention, TrialSubgroup))
        return cls(own(TrialLink), design, arms, interventions, subgroups, facts, uncovered, signed)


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
