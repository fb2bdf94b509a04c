"""How far the workflow has got with a protocol."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.protocol import Protocol
from models.step_result import State, StepResult
from services.workflow.advance import Flow, flow_after
from services.workflow.registry import Registry


def standing(session: Session, protocol: Protocol) -> tuple[dict[str, str], dict[str, Any]]:
    """The steps that are not finished, each with why, and the `llm_data` of the others.

    Output that waits to be redone is left out, since it refers to rows and rules that may have changed.
    """
    entries = Registry.load(session).for_subject(Protocol)
    ours = StepResult.subject_id == protocol.id, StepResult.step.in_([entry.name for entry in entries])
    rows = {row.step: row for row in session.scalars(select(StepResult).where(*ours))}
    unfinished, blocking, void = {}, set[str](), set[str]()
    for entry in entries:
        row = None if blocking & entry.ancestors else rows.get(entry.name)
        if row is None or flow_after(entry, row.state) is not Flow.OPEN:
            blocking.add(entry.name)
        if row is None or row.state is not State.DONE:
            void.update(entry.step.keys)
            if entry.step.source != "golden_hash" or protocol.golden_set:
                unfinished[entry.name] = _why(row)
    return unfinished, {key: value for key, value in protocol.llm_data.items() if key not in void}


def _why(row: StepResult | None) -> str:
    if row and row.state is State.FAILED:
        return f"failed: {row.reason}"
    return "is switched off" if row and row.state is State.DISABLED else "has not run"
