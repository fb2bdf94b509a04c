"""The three ways in which settled rows become pending again."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, false, func, or_, select, update
from sqlalchemy.orm import Session

from models.bulk import among
from models.step_result import UNSETTLED, State, StepResult
from services.workflow.advance import advance
from services.workflow.registry import Registry
from services.workflow.subjects import lock

PAGE = 2_000
_AT_REST = StepResult.state.in_([State.DONE, State.WAITING, State.PENDING])


def redo(session: Session, step: str, ids: Iterable[int]) -> int:
    """Runs a step again because something outside the workflow has changed, such as a vocabulary.

    Questions that stay the same are not bought again.
    """
    states = (State.DONE, State.FAILED, State.SKIPPED, State.EXCLUDED, *UNSETTLED)
    return _reopen(session, step, [StepResult.state.in_(states)], ids)


def retry(session: Session, step: str, ids: Iterable[int] | None = None) -> int:
    """Gives failed rows new calls. Their good answers are kept."""
    return _reopen(session, step, [StepResult.state == State.FAILED], ids, retried_at=func.now())


def refresh(session: Session, step: str, version: str, ids: Iterable[int] | None = None) -> int:
    """Asks again where the answer is of another prompt, schema or model."""
    return _reopen(session, step, [is_stale(step, version)], ids, refresh=True, retried_at=func.now())


def stale_ids(session: Session, versions: Mapping[str, str], ids: Iterable[int] | None = None) -> list[int]:
    """The subjects with a stale row in any of the steps, in order."""
    stale = or_(false(), *(is_stale(step, version) for step, version in versions.items()))
    found = select(StepResult.subject_id).distinct().where(stale).order_by(StepResult.subject_id)
    return list(session.scalars(found if ids is None else found.where(among(StepResult.subject_id, ids))))


def is_stale(step: str, version: str) -> ColumnElement[bool]:
    return and_(StepResult.step == step, StepResult.output_hash.is_not(None), StepResult.version != version, _AT_REST)


def _reopen(
    session: Session, step: str, which: Sequence[ColumnElement[bool]], ids: Iterable[int] | None, **values: Any
) -> int:
    subject = Registry.load(session)[step].step.subject
    matching = select(StepResult.subject_id).where(StepResult.step == step, *which).order_by(StepResult.subject_id)
    found = session.scalars(matching if ids is None else matching.where(among(StepResult.subject_id, ids))).all()
    for start in range(0, len(found), PAGE):
        page = found[start : start + PAGE]
        lock(session, page, subject)
        # `advance` makes a waiting row pending if it is ready and its conditions allow.
        session.execute(
            update(StepResult)
            .where(StepResult.step == step, among(StepResult.subject_id, page), *which)
            .values(state=State.WAITING, job_id=None, **values),
            execution_options={"synchronize_session": False},
        )
        advance(session, page, subject)
    return len(found)
