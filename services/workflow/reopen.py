"""The three ways in which settled rows become pending again."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from models.bulk import among
from models.step_result import UNSETTLED, State, StepResult
from services.workflow.advance import advance
from services.workflow.registry import Registry
from services.workflow.subjects import lock

PAGE = 2_000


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
    stale = [StepResult.state == State.DONE, StepResult.version != version]
    return _reopen(session, step, stale, ids, refresh=True, retried_at=func.now())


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
