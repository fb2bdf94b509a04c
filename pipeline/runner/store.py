"""Stores settled rows: their output, their state and what follows from it commit together."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from sqlalchemy import select, text
from sqlalchemy.orm import Session

from models.bulk import among, to_json, update_rows
from models.llm_call import LlmCall, Outcome
from models.step_result import State, StepResult
from pipeline.database.connection import is_outage
from pipeline.runner.claims import Claim
from pipeline.runner.exchange import Failure
from pipeline.runner.page import Row, failure_of, load_rows
from services.hashing import fingerprint
from services.question import Result
from services.step import CodeStep, ModelStep, Step
from services.workflow.advance import advance
from services.workflow.subjects import lock, merge_llm_data, retract

Begin = Callable[[], AbstractContextManager[Session]]

_TOO_SLOW = Failure("The step computed for longer than its `longest_pause`, and lost its transaction.")


class Stored(NamedTuple):
    step: str
    subject_id: int
    label: str
    # None for a row that is done.
    failure: str | None


def store(begin: Begin, step: Step[Any], rows: Sequence[Row]) -> list[Stored]:
    """In one transaction; if the step or the database rejects that, in halves until the row at fault is alone."""
    started = time.thread_time()
    try:
        with begin() as session:
            return _store(session, step, rows)
    except Exception as error:
        # The database hangs up on a step that computes for too long, and would do so on every later try.
        too_slow = isinstance(step, CodeStep) and time.thread_time() - started > step.longest_pause / 4
        if (is_outage(error) and not too_slow) or (len(rows) == 1 and rows[0].failure):
            raise
        if len(rows) == 1:
            rows[0].failure = _TOO_SLOW if is_outage(error) else failure_of(error)
            return store(begin, step, rows)
    half = len(rows) // 2
    return store(begin, step, rows[:half]) + store(begin, step, rows[half:])


def run_code(begin: Begin, step: CodeStep[Any], claims: Sequence[Claim]) -> list[Stored]:
    with begin() as session:
        rows = load_rows(session, step, claims)
    return store(begin, step, rows)


def _store(session: Session, step: Step[Any], rows: Sequence[Row]) -> list[Stored]:
    lock(session, [row.subject.id for row in rows], step.subject)
    standing = _still_ours(session, step, rows)
    rows = [row for row in rows if row.subject.id in standing]
    good = [row for row in rows if not row.failure]
    outputs = (
        (_write(session, step, good) if isinstance(step, ModelStep) else _run(session, step, good)) if good else {}
    )

    changes, lost = [], []
    for row in rows:
        id, old = row.subject.id, standing[row.subject.id]
        change = {"subject_id": id, "state": State.DONE, "reason": row.failure.reason if row.failure else None}
        change["questions"] = [exchange.question_hash for exchange in row.exchanges]
        if not row.failure:
            change |= {"output_hash": fingerprint(step.name, outputs.get(id)), "version": _version(row)}
        elif row.claim.refresh and old.output_hash and old.output_input_hash == row.claim.input_hash:
            # A stale answer is better than none.
            change |= {"output_hash": old.output_hash, "version": old.version}
        else:
            change["state"] = State.FAILED
            lost += [id] if old.output_hash else []
        changes.append(change)
    retract(session, step, lost)
    session.execute(_SETTLE, {"step": step.name, "rows": to_json(changes)})
    _note_problems(session, rows)
    advance(session, [row.subject.id for row in rows], step.subject)
    return [Stored(step.name, r.subject.id, r.subject.label, r.failure.reason if r.failure else None) for r in rows]


def _still_ours(session: Session, step: Step[Any], rows: Sequence[Row]) -> dict[int, Any]:
    """The rows that no sweep has taken and whose input is the same, locked."""
    claims = {row.subject.id: row.claim for row in rows}
    names = ("subject_id", "job_id", "input_hash", "output_hash", "output_input_hash", "version")
    found = session.connection().execute(
        select(*(getattr(StepResult, name) for name in names))
        .where(StepResult.step == step.name, among(StepResult.subject_id, claims))
        .where(StepResult.state.in_([State.PENDING, State.RUNNING]))
        .with_for_update()
    )
    return {
        row.subject_id: row
        for row in found
        if (row.job_id, row.input_hash) == (claims[row.subject_id].job_id, claims[row.subject_id].input_hash)
    }


def _write(session: Session, step: ModelStep[Any, Any], rows: Sequence[Row]) -> dict[int, object]:
    results = [Result(row.subject, [attempt.reply for attempt in row.kept if attempt.reply]) for row in rows]
    data = {result.subject.id: step.llm_data(result) for result in results}
    merge_llm_data(session, step, data)
    step.write(session, results)
    return {row.subject.id: (data[row.subject.id], [attempt.call.id for attempt in row.kept]) for row in rows}


def _run(session: Session, step: Step[Any], rows: Sequence[Row]) -> dict[int, object]:
    assert isinstance(step, CodeStep)
    return dict(step.run(session, [row.subject for row in rows]) or {})


def _version(row: Row) -> str | None:
    """One earlier answer among several makes the row stale."""
    versions = {attempt.call.version for attempt in row.kept}
    earlier = versions - {exchange.template.version for exchange in row.exchanges[:1]}
    return min(earlier or versions, default=None)


def _note_problems(session: Session, rows: Sequence[Row]) -> None:
    """A call is logged before it is checked, so that no check can lose it."""
    attempts = [attempt for row in rows for exchange in row.exchanges for attempt in exchange.attempts.values()]
    noted = {
        a.call.id: {"id": a.call.id, "outcome": a.outcome, "problems": [p.replace("\x00", "") for p in a.problems]}
        for a in attempts
        if a.problems and a.call.outcome is Outcome.ANSWERED
    }
    update_rows(session, LlmCall, [noted[id] for id in sorted(noted)])


_SETTLE = text("""
    UPDATE step_results SET
        state = given.state, reason = given.reason, questions = given.questions, version = given.version,
        output_hash = given.output_hash,
        output_input_hash = CASE WHEN given.output_hash IS NOT NULL THEN step_results.input_hash END,
        job_id = NULL, crashes = 0, not_before = NULL, refresh = false, updated_at = now()
    FROM jsonb_populate_recordset(NULL::step_results, CAST(:rows AS jsonb)) AS given
    WHERE step_results.step = :step AND step_results.subject_id = given.subject_id
""")
