"""Decides which pages to start: later steps first, and only as many as can be worked on now."""

import asyncio
import time
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from pipeline.runner.claims import Backlog, survey
from pipeline.runner.job import Job
from services.workflow.registry import Entry, Registry

if TYPE_CHECKING:
    from pipeline.runner.process import Process

POLL = 0.2
_BUSY_POLL = 0.02
# On a busy machine a job takes this long from being deferred to its first call, so that much work is claimed ahead.
_LEAD_TIME = 1
_LEAST_AHEAD, _MOST_AHEAD = 10, 300
_MOST_UNSTORED = 200
# A job that has not started by then was lost in an outage.
_START_DEADLINE = 30


class Dispatcher:
    def __init__(self, process: "Process") -> None:
        self.process = process
        # By ticket, from being deferred until they end.
        self.jobs: dict[int, Job] = {}
        self._deferred_at: dict[int, float] = {}
        self._tickets = count()
        self._backlog: list[tuple[Entry, Backlog]] = []
        self._surveyed_at = self._rate = 0.0
        self._answered = 0
        self._has_news = asyncio.Event()

    def wake(self) -> None:
        """Rows may have changed, so the next survey does not wait for its time."""
        self._has_news.set()

    async def run(self) -> None:
        """Until the process stops or, unless it is a worker, its rows have settled."""
        process = self.process
        while not process.is_stopping:
            if self._has_news.is_set() or time.monotonic() - self._surveyed_at >= POLL:
                was_idle = not self.jobs and process.batcher.is_idle
                await self._survey()
                if was_idle and not process.forever and not any(backlog.unsettled for _, backlog in self._backlog):
                    return
                process.batcher.tend(self._backlog)
            if jobs := self._plan():
                self._deferred_at |= dict.fromkeys(jobs, time.monotonic())
                await process.queue.defer(jobs)
            await asyncio.sleep(_BUSY_POLL)
            if not self.jobs:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_news.wait(), POLL - _BUSY_POLL)

    async def do_page(self, job_id: int, ticket: int) -> None:
        if self._deferred_at.pop(ticket, None) is None:
            return
        try:
            await self.jobs[ticket].run(job_id)
        except Exception as error:
            # Procrastinate would only log it.
            self.process.crash(error)
        finally:
            # If the queue cancelled the job, its rows are still at work and must buy no more.
            self.jobs.pop(ticket).was_swept = True
            self.wake()

    def forget_unstarted(self, older_than: float = 0) -> None:
        for ticket, deferred_at in list(self._deferred_at.items()):
            if time.monotonic() - deferred_at >= older_than:
                del self._deferred_at[ticket], self.jobs[ticket]

    async def _survey(self) -> None:
        self._has_news.clear()
        self.forget_unstarted(_START_DEADLINE)
        now, answered = time.monotonic(), self.process.answered
        weight = min(now - self._surveyed_at, 1)
        self._rate += weight * ((answered - self._answered) / (now - self._surveyed_at) - self._rate)
        self._surveyed_at, self._answered = now, answered
        promised = [(job.entry.name, job.unclaimed) for job in self.jobs.values() if not job.suspect]
        self._backlog = await self.process.link.read(self._read_backlog)
        for entry, backlog in self._backlog:
            backlog.claimable -= sum(rows for name, rows in promised if name == entry.name)

    def _read_backlog(self, session: Session) -> list[tuple[Entry, Backlog]]:
        registry = Registry.load(session)
        chosen = {entry.name for target in self.process.targets for entry in registry.select(target)}
        entries = [entry for entry in registry if entry.name in chosen and entry.may_run]
        backlogs = survey(session, [entry.name for entry in entries], self.process.scope) if entries else {}
        return [(entry, backlogs[entry.name]) for entry in reversed(entries)]

    def _plan(self) -> list[int]:
        """The tickets of new jobs."""
        if self.process.results.backlog > _MOST_UNSTORED:
            return []
        tickets = []
        for entry, backlog in self._backlog:
            if entry.asks_model and (not self.process.may_call or self.process.mode(entry) == "batch"):
                continue
            if backlog.has_suspect and not any(job.suspect for job in self.jobs.values()):
                backlog.has_suspect = False
                tickets.append(self._add(Job(self.process, entry, 1, suspect=True)))
            while (size := self._page_size(entry, backlog.claimable)) > 0:
                backlog.claimable -= size
                tickets.append(self._add(Job(self.process, entry, size)))
        return tickets

    def _page_size(self, entry: Entry, claimable: int) -> int:
        wanted = min(claimable, entry.step.page_size)
        if wanted <= 0:
            return 0
        alike = [job for job in self.jobs.values() if job.entry.asks_model == entry.asks_model]
        if not entry.asks_model:
            # One at a time, which leaves connections for storing answers.
            return 0 if alike else wanted
        room, capacity = self._room(self.process.concurrency, alike)
        if entry.settings.concurrency:
            own = [job for job in alike if job.entry.name == entry.name]
            room, capacity = min((room, capacity), self._room(entry.settings.concurrency, own))
        # A job costs as much as several rows, so a little room is left to grow.
        return min(wanted, room) if room >= min(wanted, capacity // 5) else 0

    def _room(self, concurrency: int, jobs: list[Job]) -> tuple[int, int]:
        capacity = concurrency + min(max(_LEAST_AHEAD, concurrency // 3, round(self._rate * _LEAD_TIME)), _MOST_AHEAD)
        return capacity - sum(job.rows for job in jobs), capacity

    def _add(self, job: Job) -> int:
        ticket = next(self._tickets)
        self.jobs[ticket] = job
        return ticket
