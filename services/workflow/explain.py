"""Says in words where rows stand, and what to type to move them on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from models.base import Subject
from models.llm_call import LlmCall
from models.step_result import State, StepResult
from services.workflow.advance import Flow, flow_after
from services.workflow.registry import Entry, Registry


@dataclass(frozen=True)
class Standing:
    step: str
    state: str
    detail: str


def standings(session: Session, subject: Subject, versions: Mapping[str, str]) -> list[Standing]:
    """One for each step in use. `versions` has each model step's current one."""
    rows = _rows_of(session, subject)
    entries = [e for e in Registry.load(session).for_subject(type(subject)) if e.settings.in_use or e.name in rows]
    flows = {e.name: flow_after(e, rows[e.name].state) for e in entries if e.name in rows and e.settings.in_use}
    found = []
    for entry in entries:
        row = rows.get(entry.name)
        if row and row.state is State.PENDING and entry.settings.paused:
            found.append(Standing(entry.name, row.state, f"paused: `pipeline steps resume {entry.name}`"))
            continue
        if row and row.state is not State.WAITING:
            found.append(Standing(entry.name, row.state, _detail(row, versions.get(entry.name))))
            continue
        earlier = [e.name for e in entries if e.name in entry.ancestors]
        if closer := next((name for name in earlier if flows.get(name) is Flow.CLOSED), None):
            found.append(Standing(entry.name, "not run", f"{closer} {_CLOSED[rows[closer].state]}"))
        elif subject.hidden:
            found.append(Standing(entry.name, "not run", "the record is hidden"))
        else:
            holder = next((name for name in earlier if flows.get(name) is Flow.WAIT), None)
            found.append(
                Standing(entry.name, State.WAITING, f"for {holder}" if holder else "its workflow is not in use")
            )
    return found


def calls_of(session: Session, subject: Subject) -> Sequence[LlmCall]:
    """Those made for the subject, and those of others whose answers it uses; oldest first."""
    asked = [question for row in _rows_of(session, subject).values() for question in row.questions]
    calls = select(LlmCall).where(LlmCall.question_hash.in_(asked))
    return session.scalars(calls.order_by(LlmCall.created_at, LlmCall.id)).all()


def hold_ups(session: Session, entries: Sequence[Entry], within: ColumnElement[bool]) -> list[str]:
    """Why rows of these steps are not done, where the reason is one that the user can act on."""
    registry, names = Registry.load(session), {entry.name for entry in entries}
    earlier = set[str]().union(*(entry.ancestors for entry in entries))
    concerned = [entry for entry in registry if entry.name in names | earlier and entry.settings.in_use]
    stuck = [State.PENDING, State.RUNNING, State.BATCHED, State.FAILED, State.DISABLED]
    counted = (
        select(StepResult.step, StepResult.state, func.count())
        .where(StepResult.step.in_(names | earlier), StepResult.state.in_(stuck), within)
        .group_by(StepResult.step, StepResult.state)
    )
    counts = {(step, state): rows for step, state, rows in session.execute(counted)}
    lines = []
    for entry in concerned:
        step, is_own = entry.name, entry.name in names
        for state in stuck:
            rows = counts.get((step, state), 0)
            matters = flow_after(entry, state) is not Flow.OPEN or (
                is_own and (state is State.FAILED or len(names) == 1)
            )
            is_paused = entry.settings.paused and state in (State.PENDING, State.BATCHED)
            if rows and matters and (is_paused or not (is_own and state in (State.PENDING, State.RUNNING))):
                said = (_PAUSED if is_paused else _HELD[state]).format(step, entry.step.workflow)
                lines.append(f"{rows:,} {'row' if rows == 1 else 'rows'} {said}")
    return lines


_CLOSED = {State.EXCLUDED: "left it out", State.FAILED: "failed"}
_PAUSED = "waiting for {0}, which is paused. Type `pipeline steps resume {0}`, or leave out the name for all."
_HELD = {
    State.PENDING: "waiting for {0}. Type `pipeline run {0}`, or `pipeline run {1}` for all the steps.",
    State.RUNNING: "waiting for {0}, which another process is running.",
    State.BATCHED: "waiting for a batch of {0}. `pipeline run {0} --batch` collects it; see `pipeline batch list`.",
    State.FAILED: "failed in {0}. `pipeline status` gives the causes; `pipeline retry {0}` tries again.",
    State.DISABLED: "waiting for {0}, which is disabled. Type `pipeline steps enable {0}`.",
}


def _rows_of(session: Session, subject: Subject) -> dict[str, StepResult]:
    steps = [entry.name for entry in Registry.load(session).for_subject(type(subject))]
    rows = select(StepResult).where(StepResult.subject_id == subject.id, StepResult.step.in_(steps))
    return {row.step: row for row in session.scalars(rows)}


def _detail(row: StepResult, version: str | None) -> str:
    match row.state:
        case State.DONE if row.version not in (None, version):
            tried = f" The last try failed. {row.reason}" if row.reason else ""
            return f"stale: the prompt or model has changed; `pipeline run {row.step} --stale` asks again.{tried}"
        case State.FAILED:
            return f"{row.reason} (`pipeline retry {row.step}`)"
        case State.PENDING:
            return f"`pipeline run {row.step}`"
        case State.DISABLED:
            return f"`pipeline steps enable {row.step}`"
    return row.reason or ""
