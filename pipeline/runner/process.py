"""One process at work. `pipeline run` and `pipeline worker` differ only in when they end."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any

import structlog
from sqlalchemy.orm import Session

from pipeline.database import Database, database_url
from pipeline.llm.client import ModelClient
from pipeline.llm.dialect import Dialect
from pipeline.llm.faults import AccountFault
from pipeline.memory import rare_collections, share_one_heap
from pipeline.runner.batcher import Batcher
from pipeline.runner.budget import Wallet
from pipeline.runner.dispatcher import Dispatcher
from pipeline.runner.group_commit import GroupCommit
from pipeline.runner.link import Link
from pipeline.runner.pacer import Pacer
from pipeline.runner.page import Row
from pipeline.runner.progress import Progress
from pipeline.runner.queue import Queue
from pipeline.runner.runs import Tally, save_run, start_run
from pipeline.runner.scope import Scope
from pipeline.runner.signals import Shutdown
from pipeline.runner.store import store
from pipeline.runner.sweep import surviving, sweep
from pipeline.settings import Settings, is_loopback
from services.workflow.registry import Entry

log = structlog.get_logger()

# How long a worker makes no call after an account fault, and how long a run waits for its database.
_PAUSE = 60
_LONGEST_OUTAGE = 600
# About what the rows in hand hold for each call in flight. Collecting more often would only look them over again.
_OBJECTS_A_CALL = 1_000


class Process:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        targets: Sequence[str],
        *,
        scope: Scope | None = None,
        budget: float | None = None,
        mode: str | None = None,
        forever: bool = False,
    ) -> None:
        """`targets` are names of steps or workflows. `mode` overrides the steps' own."""
        self._mode = mode
        self.settings = settings
        self.targets = targets
        self.scope = scope or Scope()
        self.forever = forever
        self.concurrency = settings.concurrency or _default_concurrency(settings)
        self.tally = Tally()
        self.answered = 0

        self.link = Link(database, idle=settings.stall_timeout, patience=math.inf if forever else _LONGEST_OUTAGE)
        with database.begin() as session:
            self.run_id = start_run(session, " ".join(["worker" if forever else "run", *targets]))
        self.wallet = Wallet(self.link, self.run_id, settings.daily_budget, budget)
        self.client = ModelClient(
            settings, self.wallet, self._sleep, Pacer(self.link, settings.model_host, self._sleep)
        )
        self.batcher = Batcher(self)
        self.results = GroupCommit(self._store)
        self.dispatcher = Dispatcher(self)
        self.queue = Queue(database_url(settings), self.link, self.run_id, self.dispatcher.do_page)
        self.claiming, self.preparing = asyncio.Lock(), asyncio.Lock()

        self._progress = Progress(self)
        self._shutdown = Shutdown(lambda: self.stop("Interrupted. Run the same command again to go on."))
        self._stopping = asyncio.Event()
        self._error: BaseException | None = None
        self._paused_until = self._in_touch_at = 0.0
        self._tick = settings.stall_timeout / 10
        self._slots = asyncio.Semaphore(self.concurrency)
        self._step_slots: dict[tuple[str, int], asyncio.Semaphore] = {}

    def run(self) -> Tally:
        share_one_heap()
        with rare_collections(_OBJECTS_A_CALL * max(self.concurrency, 50)):
            asyncio.run(self._main())
        return self.tally

    @property
    def is_stopping(self) -> bool:
        return self._stopping.is_set()

    @property
    def may_call(self) -> bool:
        return not self.is_stopping and time.monotonic() >= self._paused_until

    def mode(self, entry: Entry) -> str:
        return (self._mode or entry.settings.mode or "live") if entry.asks_model else "live"

    def stop(self, because: str) -> None:
        """Starts no new call. Those in flight are paid for, so their answers are awaited."""
        self.tally.stopped_because = self.tally.stopped_because or because
        self._stopping.set()
        self.dispatcher.wake()

    def halt(self, fault: AccountFault) -> None:
        """A worker outlives the fault: credit gets added, and a new day brings a new budget."""
        if not self.forever:
            self.stop(str(fault))
        elif self.may_call:
            log.error("calls_paused", cause=str(fault), seconds=_PAUSE)
            self._paused_until = time.monotonic() + _PAUSE

    def crash(self, error: BaseException) -> None:
        self._error = self._error or error
        self.stop(f"The runner raised {type(error).__name__}.")

    @asynccontextmanager
    async def slot(self, entry: Entry) -> AsyncIterator[None]:
        limit = entry.settings.concurrency
        own = self._step_slots.setdefault((entry.name, limit), asyncio.Semaphore(limit)) if limit else nullcontext()
        async with own, self._slots:
            yield

    async def wait_until_in_touch(self) -> None:
        """After a freeze or an outage our rows may be another's, and a call for them would be bought twice."""
        while time.monotonic() - self._in_touch_at > self.settings.stall_timeout / 2 and not self.is_stopping:
            await asyncio.sleep(0.05)

    async def flush(self) -> None:
        await self.wallet.log.flush()
        await self.results.flush()

    async def _main(self) -> None:
        with self._shutdown, self._progress:
            async with self.queue.app.open_async():
                await self._keep_in_touch()
                serving = asyncio.create_task(self.queue.serve(self._tick))
                work = asyncio.create_task(self._work())
                chores = [self.wallet.log.run(), self.results.run(), self._every_tick(), self._progress.run()]
                tasks = [work, serving, *(asyncio.create_task(self._guarded(chore, work)) for chore in chores)]
                await asyncio.wait([work, serving], return_when=asyncio.FIRST_COMPLETED)
                for task in tasks:
                    task.cancel()
                    with suppress(asyncio.CancelledError):
                        await task
            await self.client.transport.close()
            if self._error:
                raise self._error
            await self.link.write(save_run, self.run_id, self._run_columns(), ended=True)

    async def _work(self) -> None:
        await self.dispatcher.run()
        self.dispatcher.forget_unstarted()
        while self.dispatcher.jobs or self.batcher.is_working:
            if self._shutdown.is_overdue:
                for job in self.dispatcher.jobs.values():
                    job.abandon_calls()
            await asyncio.sleep(0.02)
        await self.flush()

    async def _guarded(self, chore: Coroutine[Any, Any, None], work: "asyncio.Task[None]") -> None:
        """The work would wait forever for a chore that has died."""
        try:
            await chore
        except Exception as error:
            self.crash(error)
            work.cancel()

    async def _every_tick(self) -> None:
        while True:
            await asyncio.sleep(self._tick)
            await self._keep_in_touch()
            await self.wallet.give_back()

    async def _keep_in_touch(self) -> None:
        def report(session: Session) -> tuple[float, set[int]]:
            asked_at = time.monotonic()
            save_run(session, self.run_id, columns)
            sweep(session, self.run_id, self.settings.stall_timeout)
            return asked_at, surviving(session, jobs)

        columns = self._run_columns()
        jobs = {job.id: job for job in self.dispatcher.jobs.values() if job.id}
        self._in_touch_at, alive = await self.link.write(report)
        for id, job in jobs.items():
            job.was_swept = id not in alive

    def _run_columns(self) -> dict[str, Any]:
        self.tally.calls, self.tally.cost_usd = self.wallet.calls, self.wallet.spent
        return self.tally.columns()

    async def _store(self, settled: list[tuple[Entry, Row]]) -> None:
        # Calls first: they are what was paid for, and facts refer to them.
        await self.wallet.log.flush()
        groups: defaultdict[Entry, list[Row]] = defaultdict(list)
        for entry, row in settled:
            groups[entry].append(row)
        for entry, rows in groups.items():
            self.tally.add(await self.link.call(store, self.link.begin, entry.step, rows))

    async def _sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)


def _default_concurrency(settings: Settings) -> int:
    """A model on this machine answers a few requests at a time, and the rest would time out in its queue."""
    host = settings.model_host
    return 2 if is_loopback(host) and not Dialect(settings.model or settings.standard_model, host).is_openai else 50
