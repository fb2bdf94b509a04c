"""Puts a step's pending rows in a batch and submits it, at most once whatever dies on the way."""

from dataclasses import dataclass
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING
from uuid import uuid4

import structlog
from sqlalchemy import delete, func, update
from sqlalchemy.orm import Session

from models.batch import Batch, BatchState
from models.bulk import among
from models.step_result import OpenQuestion, State, StepResult
from pipeline.llm import batch_api
from pipeline.llm.batch_api import BatchApi
from pipeline.llm.batch_file import request_line
from pipeline.llm.prices import BATCH_SHARE, require_price
from pipeline.llm.request import Request, Template
from pipeline.llm.transport import require_model
from pipeline.runner import claims
from pipeline.runner.budget import committed_usd
from pipeline.runner.page import Page, Row
from pipeline.runner.store import store
from services.workflow.registry import Entry

if TYPE_CHECKING:
    from pipeline.runner.process import Process

log = structlog.get_logger()


@dataclass
class Filled:
    requests: int = 0
    size: int = 0
    model: str | None = None
    path: str = ""
    # The worst-case cost of the first request that the budget had no room for.
    unaffordable_usd: float = 0
    is_full: bool = False


class Submission:
    """Runs in a thread."""

    def __init__(self, process: "Process", api: BatchApi, entry: Entry, most_requests: int) -> None:
        self.process = process
        self.filled = Filled()
        self._api = api
        self._template = Template.of(entry, process.settings)
        self._most_requests = most_requests

    def run(self) -> Filled:
        with self.process.link.begin() as session:
            batch = Batch(token=uuid4(), run_id=self.process.run_id, step=self._template.step.name)
            batch.state = BatchState.FILLING
            session.add(batch)
        try:
            with TemporaryFile() as file:
                self._fill(batch.id, file)
                if self.filled.requests and not self.process.is_stopping:
                    self._create(batch, self._api.upload(file))
        finally:
            with self.process.link.begin() as session:
                if session.get_one(Batch, batch.id, with_for_update=True).state is BatchState.FILLING:
                    release_batch(session, batch.id, BatchState.CLOSED, pause=1)
        return self.filled

    def _fill(self, batch_id: int, file: IO[bytes]) -> None:
        process, step, last = self.process, self._template.step, 0
        while not (self.filled.is_full or process.is_stopping):
            with process.link.database() as session:
                found = claims.peek(session, step.name, process.scope, last, step.page_size, due=True)
                if not found:
                    return
                last, admitted = found[-1].subject_id, set(process.scope.admit([c.subject_id for c in found]))
                page = Page(session, self._template, [claim for claim in found if claim.subject_id in admitted])
            with process.link.begin() as session:
                lines, settled = self._add_page(session, batch_id, page)
            file.writelines(lines)
            if settled:
                process.tally.add(store(process.link.begin, step, settled))

    def _add_page(self, session: Session, batch_id: int, page: Page) -> tuple[list[bytes], list[Row]]:
        """The lines for the rows that joined the batch, and the rows that need no request."""
        process, filled = self.process, self.filled
        batch = session.get_one(Batch, batch_id, with_for_update=True)
        if batch.state is not BatchState.FILLING:
            # This process was taken for dead.
            filled.is_full = True
            return [], []
        ours = claims.lock_unchanged(session, batch.step, [row.claim for row in page.rows])
        may_ask = claims.open_questions(session, page.calls, batch_id=batch_id)
        page.recall(session)
        room = min(process.settings.daily_budget - committed_usd(session).total, process.wallet.room)

        lines, settled, joined, reserved = [], [], [], 0.0
        asked_elsewhere = {}
        for row in (row for row in page.rows if row.subject.id in ours):
            if not (requests := row.requests(process.settings.model_host)):
                settled.append(row)
            elif not filled.is_full:
                # A row whose questions others are asking joins too, and is looked at again when theirs or ours ends.
                model = filled.model or requests[0].model
                own = {r.question_hash: r for r in requests if r.question_hash in may_ask and r.model == model}
                before = filled.requests
                for request in own.values():
                    line, usd = request_line(request), self._worst_case(request)
                    if not self._fits(request, line, usd, room - reserved):
                        break
                    may_ask.remove(request.question_hash)
                    lines.append(line)
                    reserved += usd
                if filled.requests > before or not own:
                    joined.append(row.subject.id)
                if not own:
                    asked_elsewhere[row.subject.id] = [request.question_hash for request in requests]

        claims.close_questions(session, may_ask)
        session.connection().execute(
            update(StepResult)
            .where(StepResult.step == batch.step, among(StepResult.subject_id, joined))
            .values(state=State.BATCHED, batch_id=batch_id, attempts=StepResult.attempts + 1, updated_at=func.now())
        )
        claims.wait_for_batches(session, batch.step, asked_elsewhere, batch_id=batch_id)
        batch.model, batch.requests, batch.reserved_usd = filled.model, filled.requests, batch.reserved_usd + reserved
        process.wallet.in_batches[batch_id] = batch.reserved_usd
        return lines, settled

    def _worst_case(self, request: Request) -> float:
        require_model(self.process.settings)
        return require_price(request.model, self.process.settings).worst_case(request) * BATCH_SHARE

    def _fits(self, request: Request, line: bytes, usd: float, room: float) -> bool:
        """Counts the request in if it does."""
        filled = self.filled
        if usd and usd > room:
            filled.unaffordable_usd = usd
        too_large = filled.requests >= self._most_requests or filled.size + len(line) > batch_api.MOST_BYTES
        filled.is_full = too_large or bool(filled.unaffordable_usd)
        if not filled.is_full:
            filled.requests, filled.size = filled.requests + 1, filled.size + len(line)
            filled.model, filled.path = request.model, request.path
        return not filled.is_full

    def _create(self, batch: Batch, file_id: str) -> None:
        def lock_in(session: Session, state: BatchState) -> Batch | None:
            found = session.get_one(Batch, batch.id, with_for_update=True)
            return found if found.state is state else None

        with self.process.link.begin() as session:
            if not (locked := lock_in(session, BatchState.FILLING)):
                self._api.delete(file_id)
                return
            locked.state, locked.input_file_id, locked.submitted_at = BatchState.SUBMITTING, file_id, func.now()
            # If we never hear the outcome, the server gets this long to list the batch before it is looked for.
            locked.next_check_at = func.now() + timedelta(seconds=self.process.settings.stall_timeout)
        # The lock is held through the call, however long, so that no other process gives the batch up meanwhile.
        with self.process.link.database.begin() as session:
            if locked := lock_in(session, BatchState.SUBMITTING):
                remote = self._api.create(file_id, self.filled.path, batch.token)
                locked.state, locked.remote_id, locked.next_check_at = BatchState.SUBMITTED, remote.id, func.now()
                log.info("batch_submitted", batch=batch.id, step=batch.step, requests=self.filled.requests)


def release_batch(session: Session, batch_id: int, state: BatchState, pause: float = 0) -> None:
    """Makes its rows pending, to settle from the log or be asked again, and frees its share of the budget."""
    # First, so that no row joins the batch behind our back.
    session.execute(delete(OpenQuestion).where(OpenQuestion.batch_id == batch_id))
    session.connection().execute(
        update(StepResult)
        .where(StepResult.batch_id == batch_id, claims.in_state(State.BATCHED))
        .values(state=State.PENDING, batch_id=None, not_before=func.now() + timedelta(seconds=pause))
    )
    session.execute(update(Batch).where(Batch.id == batch_id).values(state=state, reserved_usd=0))
