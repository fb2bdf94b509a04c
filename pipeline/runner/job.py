"""A job: one page of one step."""

import asyncio
from collections import defaultdict
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from pipeline.llm.faults import AccountFault, ItemFault
from pipeline.llm.request import Request, Template
from pipeline.runner import claims
from pipeline.runner.exchange import Exchange, Failure
from pipeline.runner.page import Page, Row, failure_of
from pipeline.runner.store import run_code
from services.step import CodeStep
from services.workflow.registry import Entry

if TYPE_CHECKING:
    from pipeline.runner.process import Process


class CalledOff(Exception):
    """The row is left for later: the run is stopping, the job was swept, or another job is asking its question."""


class Job:
    def __init__(self, process: "Process", entry: Entry, size: int, *, suspect: bool = False) -> None:
        self.process = process
        self.entry = entry
        self.suspect = suspect
        # The rows that it may yet claim, and those that it has claimed and not yet had answered.
        self.unclaimed, self.unanswered = size, 0
        self.id: int | None = None
        self.was_swept = False
        self._rows_at_work: list[asyncio.Task[None]] = []
        self._may_ask: set[str] = set()
        # By subject.
        self._asked_elsewhere: defaultdict[int, set[str]] = defaultdict(set)
        self._asking: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def rows(self) -> int:
        return self.unclaimed + self.unanswered

    async def run(self, job_id: int) -> None:
        process, step, self.id = self.process, self.entry.step, job_id
        async with process.claiming:
            size = 0 if process.is_stopping else self.unclaimed
            taken = await process.link.write(claims.claim, step.name, process.scope, job_id, size, suspect=self.suspect)
        self.unclaimed, self.unanswered = 0, len(taken)
        if taken and isinstance(step, CodeStep):
            begin = partial(process.link.begin, step.longest_pause)
            process.tally.add(await process.link.call(run_code, begin, step, taken))
        elif taken:
            template = Template.of(self.entry, process.settings)
            async with process.preparing if template.step.slow_questions else nullcontext():
                page = await process.link.read(Page, template, [] if process.is_stopping else taken)
            await process.link.write(self._recall, page)
            self._rows_at_work = [asyncio.create_task(self._do_row(row)) for row in page.rows]
            # So that each row is freed once it is stored.
            del page
            if self._rows_at_work:
                await asyncio.wait(self._rows_at_work)
            await process.flush()
            if self._asked_elsewhere:
                await process.link.write(claims.wait_for_batches, step.name, self._asked_elsewhere, job_id=job_id)
        self.unanswered = 0
        await process.link.write(claims.release, job_id)

    def abandon_calls(self) -> None:
        """The answers received so far are still stored, and the other rows released."""
        for task in self._rows_at_work:
            task.cancel()

    def _recall(self, session: Session, page: Page) -> None:
        assert self.id
        # In this order: a job that held a question before has logged its answer by the time that we get it.
        self._may_ask = claims.open_questions(session, page.calls, job_id=self.id)
        page.recall(session)

    async def _do_row(self, row: Row) -> None:
        if len(row.exchanges) == 1:
            finished = [await self._converse(row, row.exchanges[0])]
        else:
            finished = await asyncio.gather(*(self._converse(row, exchange) for exchange in row.exchanges))
        self.unanswered -= 1
        self.process.answered += 1
        if (row.failure or all(finished)) and not row.requests(self.process.settings.model_host):
            self.process.results.add((self.entry, row))

    async def _converse(self, row: Row, exchange: Exchange) -> bool:
        """Sends what the question needs. Returns whether it needs no more."""
        try:
            async with self._asking[exchange.question_hash]:
                while isinstance(request := exchange.next(), Request):
                    if exchange.question_hash not in self._may_ask:
                        self._asked_elsewhere[row.subject.id].add(exchange.question_hash)
                        return False
                    if not row.may_go_to(self.process.settings.model_host):
                        return True
                    request = request.flex() if self.process.mode(self.entry) == "flex" else request
                    async with self.process.slot(self.entry):
                        exchange.calls.append(await self.process.client.ask(request, self._may_send))
        except CalledOff:
            return False
        except AccountFault as fault:
            self.process.halt(fault)
            return False
        except ItemFault as fault:
            row.failure = Failure(str(fault))
        except Exception as error:
            row.failure = failure_of(error)
        return True

    async def _may_send(self) -> None:
        await self.process.wait_until_in_touch()
        if self.was_swept or not self.process.may_call:
            raise CalledOff
