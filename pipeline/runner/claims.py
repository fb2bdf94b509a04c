"""Taking pending rows, and giving them back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Text, delete, exists, func, literal_column, or_, select, update
from sqlalchemy.dialects.postgresql import array
from sqlalchemy.orm import Session

from models.bulk import among, among_texts, insert_rows
from models.step_result import OpenQuestion, State, StepResult
from pipeline.runner.scope import Scope

# A row whose job has died this often may be the cause, so it gets a job of its own.
SUSPECT = 2
# Then it fails. Bystanders die with a row that crashes its process, so this is generous.
MOST_CRASHES = 6
_MOST_COUNTED = 2_000
RELEASE_PAUSE = 0.5


class Claim(NamedTuple):
    """A row as it was when work on it began. Work is stored only while the row still looks like this."""

    subject_id: int
    input_hash: int
    job_id: int | None
    crashes: int
    refresh: bool
    retried_at: datetime | None


@dataclass(slots=True)
class Backlog:
    """A step's unsettled rows within a scope."""

    claimable: int
    has_suspect: bool
    unsettled: bool


_CLAIM = [getattr(StepResult, name) for name in Claim._fields]
_DUE = or_(StepResult.not_before.is_(None), StepResult.not_before <= func.now())


def in_state(state: State) -> ColumnElement[bool]:
    """With the state written out, so that the partial indexes apply."""
    return StepResult.state == literal_column(f"'{state}'")


def survey(session: Session, steps: Sequence[str], scope: Scope) -> dict[str, Backlog]:
    """Costs a few index probes a step, whatever the size of the database."""
    names = func.unnest(array(steps, type_=Text)).table_valued("name").render_derived()
    rows = (StepResult.step == names.c.name, scope.condition)
    first = (
        select(StepResult.crashes, _DUE.label("due"))
        .where(*rows, in_state(State.PENDING))
        .order_by(StepResult.subject_id)
        .limit(_MOST_COUNTED)
        .correlate(names)
        .lateral()
    )
    statement = (
        select(
            names.c.name,
            func.count().filter(first.c.due, first.c.crashes < SUSPECT),
            func.count().filter(first.c.due, first.c.crashes >= SUSPECT) > 0,
            (func.count(first.c.due) > 0) | exists().where(*rows, in_state(State.RUNNING)).correlate(names),
        )
        .select_from(names.outerjoin(first, literal_column("true")))
        .group_by(names.c.name)
    )
    return {row[0]: Backlog(row[1], row[2], row[3]) for row in session.execute(statement)}


def claim(session: Session, step: str, scope: Scope, job_id: int, size: int, *, suspect: bool = False) -> list[Claim]:
    crashes = StepResult.crashes >= SUSPECT if suspect else StepResult.crashes < SUSPECT
    free = select(StepResult.subject_id).where(StepResult.step == step, in_state(State.PENDING), _DUE, crashes)
    page = free.where(scope.condition).order_by(StepResult.subject_id).limit(size).with_for_update(skip_locked=True)
    if not (ids := scope.admit(session.scalars(page).all())):
        return []
    taking = (
        update(StepResult)
        .where(StepResult.step == step, among(StepResult.subject_id, ids))
        .values(state=State.RUNNING, job_id=job_id, attempts=StepResult.attempts + 1, updated_at=func.now())
    )
    return sorted(Claim(*row) for row in session.connection().execute(taking.returning(*_CLAIM)))


def peek(session: Session, step: str, scope: Scope, after: int, size: int, *, due: bool = False) -> list[Claim]:
    """The next pending rows, unclaimed: for work that makes no call and so may lose a race."""
    rows = select(*_CLAIM).where(StepResult.step == step, in_state(State.PENDING), StepResult.subject_id > after)
    rows = rows.where(_DUE) if due else rows
    return [Claim(*row) for row in session.execute(rows.where(scope.condition).order_by(_CLAIM[0]).limit(size))]


def lock_unchanged(session: Session, step: str, peeked: Sequence[Claim]) -> set[int]:
    """The subjects whose rows are still pending, and for the same input."""
    inputs = {claim.subject_id: claim.input_hash for claim in peeked}
    rows = select(StepResult.subject_id, StepResult.input_hash).where(StepResult.step == step, in_state(State.PENDING))
    locked = session.execute(rows.where(among(StepResult.subject_id, inputs)).with_for_update(skip_locked=True))
    return {id for id, input_hash in locked if inputs[id] == input_hash}


def close_questions(session: Session, hashes: Collection[str]) -> None:
    session.connection().execute(delete(OpenQuestion).where(among_texts(OpenQuestion.question_hash, hashes)))


def open_questions(session: Session, hashes: Collection[str], **holder: int) -> set[str]:
    """Those of the questions that the holder, a job_id or a batch_id, may ask. Others are asking the rest."""
    rows = [{"question_hash": question_hash, **holder} for question_hash in sorted(hashes)]
    opened = insert_rows(session, OpenQuestion, rows, "ON CONFLICT DO NOTHING RETURNING question_hash")
    return set(opened.scalars()) if opened else set()


def wait_for_batches(session: Session, /, step: str, needed: Mapping[int, Collection[str]], **holder: int) -> None:
    """Hands the holder's rows to the open batches that ask a question they need, so that no run waits a day for them.

    `needed` has the question hashes by subject.
    """
    held = select(OpenQuestion.question_hash, OpenQuestion.batch_id).where(
        among_texts(OpenQuestion.question_hash, set[str]().union(*needed.values())), OpenQuestion.batch_id.is_not(None)
    )
    # Locked, so that a batch which is being released finds these rows.
    batches = dict(session.execute(held.with_for_update(read=True)).all())
    for batch_id in set(batches.values()):
        ids = [id for id, hashes in needed.items() if batch_id in map(batches.get, hashes)]
        session.connection().execute(
            update(StepResult)
            .filter_by(step=step, **holder)
            .where(among(StepResult.subject_id, ids), in_state(State.RUNNING) | in_state(State.BATCHED))
            .values(state=State.BATCHED, batch_id=batch_id, job_id=None)
        )


def release(session: Session, job_id: int) -> None:
    """Gives back what a job did not finish. The pause keeps a row that waits for another job from spinning."""
    session.connection().execute(
        update(StepResult)
        .where(StepResult.job_id == job_id, in_state(State.RUNNING))
        .values(state=State.PENDING, job_id=None, not_before=func.now() + timedelta(seconds=RELEASE_PAUSE))
    )
    session.connection().execute(delete(OpenQuestion).where(OpenQuestion.job_id == job_id))
