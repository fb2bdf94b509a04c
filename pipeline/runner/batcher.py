"""Decides when to submit batches and when to look at them."""

import asyncio
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

import structlog
from sqlalchemy import select
from sqlalchemy.orm import Session

from models.batch import Batch, BatchState
from pipeline.llm import batch_api
from pipeline.llm.client import ATTEMPTS
from pipeline.llm.faults import AccountFault, PassingFault
from pipeline.runner.batch_collect import MISSING, Collector, QueueFull
from pipeline.runner.batch_submit import Submission
from pipeline.runner.budget import BudgetSpent
from pipeline.runner.claims import Backlog
from services.workflow.registry import Entry

if TYPE_CHECKING:
    from pipeline.runner.process import Process

log = structlog.get_logger()

_LOOK_EVERY = 1


class Batcher:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self._api = batch_api.BatchApi(process.settings)
        self._task: asyncio.Task[None] | None = None
        # The steps of the open batches, by batch.
        self._open: dict[int, str] = {}
        self._batched_steps: set[str] = set()
        self._next_look = 0.0
        self._has_looked = False
        self._submitted_at: dict[str, float] = {}
        self._most_requests: dict[str, int] = {}
        # Nothing more is submitted while these batches are open: they hold the budget or the account's queue.
        self._in_the_way: set[int] = set()
        self._faults = 0

    @property
    def is_working(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def is_idle(self) -> bool:
        """A run waits for the batches of the steps that it sends in batches, and only looks once at others."""
        return self._has_looked and not self.is_working and not self._batched_steps & set(self._open.values())

    def tend(self, backlogs: Sequence[tuple[Entry, Backlog]]) -> None:
        batched = [(entry, backlog) for entry, backlog in backlogs if self._process.mode(entry) == "batch"]
        self._batched_steps = {entry.name for entry, _ in batched}
        at_work = {entry.name for entry, backlog in backlogs if backlog.unsettled}
        due = [e for e, backlog in batched if (backlog.claimable or backlog.has_suspect) and self._is_due(e, at_work)]
        if not self.is_working and time.monotonic() >= self._next_look - (_LOOK_EVERY if due else 0):
            self._task = asyncio.create_task(self._work(due))

    def _is_due(self, entry: Entry, at_work: set[str]) -> bool:
        """Rows are left to gather, so that a trickle does not become a batch each."""
        if not self._process.may_call or (self._in_the_way and self._in_the_way.issubset(self._open)):
            return False
        if not self._process.forever:
            return not entry.ancestors & at_work
        last = self._submitted_at.get(entry.name)
        return last is None or time.monotonic() - last >= self._process.settings.batch_interval

    async def _work(self, due: Sequence[Entry]) -> None:
        process, wait, was_open = self._process, float(_LOOK_EVERY), self._open
        try:
            await self._list_open()
            # Collecting is free, and frees the budget, so it goes on while calls are paused.
            if self._open and process.settings.has_model:
                await process.link.call(Collector(process, self._api).check_due)
                await self._list_open()
            for entry in due:
                await self._submit(entry)
            self._faults = 0
        except QueueFull as full:
            await self._shrink(full)
        except PassingFault as fault:
            self._faults += 1
            wait += min(process.settings.retry_wait * 2**self._faults, 120)
            log.warning("batch_api_failed", cause=str(fault))
            if self._faults >= ATTEMPTS:
                process.halt(AccountFault(f"The Batch API keeps failing ({fault}). Run again later; nothing is lost."))
            await self._list_open()
        except AccountFault as fault:
            process.halt(fault)
        except Exception as error:
            process.crash(error)
        if not self._has_looked or self._open != was_open:
            process.dispatcher.wake()
        self._has_looked, self._next_look = True, time.monotonic() + wait

    async def _submit(self, entry: Entry) -> None:
        most = self._most_requests.get(entry.name, batch_api.MOST_REQUESTS)
        # Made anew for each try, as a try that meets an outage starts over.
        filled = await self._process.link.call(lambda: Submission(self._process, self._api, entry, most).run())
        await self._list_open()
        if filled.requests and not filled.is_full:
            self._submitted_at[entry.name] = time.monotonic()
        if filled.unaffordable_usd or (filled.is_full and entry.name in self._most_requests):
            self._in_the_way = {id for id, step in self._open.items() if step}
        if filled.unaffordable_usd and not (
            any(self._open.values()) or filled.requests or self._process.wallet.is_busy
        ):
            raise BudgetSpent(
                f"The budget has no room for a request that could cost {filled.unaffordable_usd:.3g} USD. "
                "Raise PIPELINE_DAILY_BUDGET or --budget, or run again after midnight UTC."
            )

    async def _shrink(self, full: QueueFull) -> None:
        await self._list_open()
        self._in_the_way = {id for id, step in self._open.items() if step}
        self._most_requests[full.step] = max(full.requests // 2, 1)
        if full.requests == 1 and not self._open:
            self._process.halt(
                AccountFault("The account's batch queue is full. Run again when its batches have ended.")
            )

    async def _list_open(self) -> None:
        self._open = await self._process.link.read(_open_batches)
        held = self._process.wallet.in_batches
        for id in held.keys() - self._open.keys():
            del held[id]


def _open_batches(session: Session) -> dict[int, str]:
    found = session.execute(select(Batch.id, Batch.step, Batch.remote_status).where(Batch.state != BatchState.CLOSED))
    # One that the server does not know is still asked about, but no run waits for it.
    return {id: "" if status == MISSING else step for id, step, status in found}
