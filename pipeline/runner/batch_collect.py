"""Follows open batches, whichever process submitted them, and takes in their answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import TYPE_CHECKING

import structlog
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session, aliased

from models.batch import Batch, BatchState
from models.bulk import among_texts
from models.llm_call import LlmCall, Outcome
from models.run import Run
from pipeline.llm.batch_api import ENDED, BatchApi
from pipeline.llm.batch_file import read_answer_line
from pipeline.llm.call import Call
from pipeline.llm.faults import AccountFault
from pipeline.llm.response import read_response
from pipeline.runner.batch_submit import release_batch
from pipeline.runner.call_log import log_calls

if TYPE_CHECKING:
    from openai.types import Batch as RemoteBatch

    from pipeline.runner.process import Process

log = structlog.get_logger()

MISSING = "missing"
_PAGE = 500
_SOONEST_CHECK = timedelta(seconds=0.5)
_SERVER_ERROR = "HTTP 5"


@dataclass
class QueueFull(Exception):
    """The account may not have that many tokens waiting in batches."""

    step: str
    requests: int


class Collector:
    """Runs in a thread. All of it can be repeated: a line that is logged twice counts once."""

    def __init__(self, process: "Process", api: BatchApi) -> None:
        self._process = process
        self._begin = process.link.begin
        self._api = api

    def check_due(self) -> None:
        while not self._process.is_stopping and (batch := self._next_due()):
            self._check(batch)

    def _next_due(self) -> Batch | None:
        filler_is_gone = select(Run.ended_at).where(Run.id == Batch.run_id).scalar_subquery().is_not(None)
        due = select(Batch).where(Batch.state != BatchState.CLOSED, Batch.next_check_at <= func.now())
        due = due.where((Batch.state != BatchState.FILLING) | filler_is_gone)
        with self._begin() as session:
            if batch := session.scalars(due.order_by(Batch.id).limit(1).with_for_update(skip_locked=True)).first():
                age = datetime.now(UTC) - batch.created_at
                wait = min(max(age / 10, _SOONEST_CHECK), timedelta(minutes=1))
                session.connection().execute(
                    update(Batch).filter_by(id=batch.id).values(next_check_at=func.now() + wait)
                )
            return batch

    def _check(self, batch: Batch) -> None:
        if batch.state is BatchState.FILLING:
            self._release(batch, BatchState.CLOSED)
            return
        remote = (
            self._api.retrieve(batch.remote_id) if batch.remote_id else self._api.find(batch.token, batch.created_at)
        )
        if remote is None and batch.state is BatchState.SUBMITTED:
            # Another key may still see it, and sending its requests again would buy them twice.
            self._note(batch, remote_status=MISSING)
            return
        if remote is None:
            self._release(batch, BatchState.COLLECTED)
            self._close(batch, batch.input_file_id)
            return

        if batch.state is BatchState.SUBMITTING:
            self._note(batch, state=BatchState.SUBMITTED, remote_id=remote.id)
        self._note(batch, remote_status=remote.status)
        if remote.status in ENDED:
            trouble = self._collect(batch, remote) if batch.state is not BatchState.COLLECTED else None
            self._close(batch, batch.input_file_id, remote.output_file_id, remote.error_file_id)
            if trouble:
                raise trouble

    def _collect(self, batch: Batch, remote: "RemoteBatch") -> Exception | None:
        """An expired or cancelled batch has answers too. Returns why sending the rest again would be in vain."""
        calls, answered, error = self._calls(batch, remote), 0, None
        while page := list(islice(calls, _PAGE)):
            with self._begin() as session:
                _blame_repeated_errors(session, page)
                self._process.wallet.add_collected(*log_calls(session, self._process.run_id, page))
            answered += sum(call.outcome != "error" for call in page)
            error = next((call.error for call in page if call.outcome == "error"), error)
        if not self._release(batch, BatchState.COLLECTED):
            # Another process was quicker, and may have deleted the files before we read them.
            return None
        log.info("batch_collected", batch=batch.id, status=remote.status, requests=batch.requests, answered=answered)

        if first := next(iter(remote.errors.data or ()), None) if remote.errors else None:
            if first.code == "token_limit_exceeded":
                return QueueFull(batch.step, batch.requests)
            error = read_response(400, {"error": first.model_dump()}, batch.model or "").error
        if answered or remote.status in ("expired", "cancelled"):
            return None
        return AccountFault(f"Batch {batch.id} answered nothing, and its rows are pending again. {error or ''}")

    def _calls(self, batch: Batch, remote: "RemoteBatch") -> Iterator[Call]:
        for file_id in filter(None, (remote.output_file_id, remote.error_file_id)):
            for line in filter(bytes.strip, self._api.lines(file_id)):
                try:
                    yield read_answer_line(line, {batch.step: batch.model or ""}, self._process.settings, batch.token)
                except ValueError as problem:
                    log.warning("batch_line_unreadable", batch=batch.id, cause=str(problem))

    def _note(self, batch: Batch, **values: object) -> None:
        with self._begin() as session:
            still = Batch.id == batch.id, Batch.state.in_([BatchState.SUBMITTING, BatchState.SUBMITTED])
            session.connection().execute(update(Batch).where(*still).values(**values))

    def _release(self, batch: Batch, state: BatchState) -> bool:
        """False if the batch had come that far already."""
        with self._begin() as session:
            if is_due := session.get_one(Batch, batch.id, with_for_update=True).state not in (state, BatchState.CLOSED):
                release_batch(session, batch.id, state)
            return is_due

    def _close(self, batch: Batch, *file_ids: str | None) -> None:
        """The files hold the documents, so they do not stay at the server."""
        for file_id in filter(None, file_ids):
            self._api.delete(file_id)
        self._release(batch, BatchState.CLOSED)


def _blame_repeated_errors(session: Session, calls: list[Call]) -> None:
    """A request that the server fails again, having answered others when it first did, would hold up its step."""
    errors = {
        call.question_hash: call
        for call in calls
        if call.outcome is Outcome.ERROR and (call.error or "").startswith(_SERVER_ERROR)
    }
    if not errors:
        return
    other, soon = aliased(LlmCall), timedelta(minutes=1)
    others_passed = select(other.id).where(
        other.step == LlmCall.step,
        other.created_at.between(LlmCall.created_at - soon, LlmCall.created_at + soon),
        other.run_id == LlmCall.run_id,
        other.outcome == Outcome.ANSWERED,
    )
    earlier = select(LlmCall.question_hash).where(
        among_texts(LlmCall.question_hash, errors), LlmCall.error.startswith(_SERVER_ERROR), others_passed.exists()
    )
    for question_hash in set(session.scalars(earlier)):
        call = errors[question_hash]
        call.outcome, call.error = Outcome.REFUSED, f"The server failed twice on this request alone: {call.error}"
