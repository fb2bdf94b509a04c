"""Keeps spending inside the daily budget, across all processes, and inside a run's own.

Before a call is sent, its worst-case cost is set aside from an amount that the run has reserved in the database.
"""

import asyncio
import math
from typing import NamedTuple

from sqlalchemy import text
from sqlalchemy.orm import Session

from pipeline.llm.call import Call
from pipeline.llm.faults import AccountFault
from pipeline.runner.call_log import log_calls
from pipeline.runner.group_commit import GroupCommit
from pipeline.runner.link import Link

_BUDGET_LOCK = 7_002
_ROUNDING = 1e-9

# One statement, so that a cost which moves from a reservation to the spend is seen in at least one of them.
_COMMITTED = text("""
    SELECT (SELECT coalesce(sum(cost_usd), 0) FROM spend WHERE day = (now() AT TIME ZONE 'UTC')::date),
           (SELECT coalesce(sum(reserved_usd), 0) FROM batches WHERE state <> 'closed'),
           (SELECT coalesce(sum(reserved_usd), 0) FROM runs WHERE ended_at IS NULL AND id <> :run_id)
""")


class Committed(NamedTuple):
    """What today's budget already has to cover, in USD."""

    spent: float
    in_batches: float
    in_runs: float

    @property
    def total(self) -> float:
        return sum(self)


def committed_usd(session: Session, but_run: int = 0) -> Committed:
    """No other transaction can reserve money until this one ends."""
    session.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _BUDGET_LOCK})
    return Committed(*session.execute(_COMMITTED, {"run_id": but_run}).one())


class BudgetSpent(AccountFault):
    """The next call might pass a budget."""


class Wallet:
    """One run's money and call log."""

    def __init__(self, link: Link, run_id: int, daily_budget: float, run_budget: float | None) -> None:
        self._link = link
        self._run_id = run_id
        self._daily_budget = daily_budget
        self._run_budget = run_budget
        self.log = GroupCommit(self._log)
        # The worst cases of the run's open batches, by batch.
        self.in_batches: dict[int, float] = {}
        # Apart, because one pair is added to in the event loop and the other in a thread.
        self._live_calls = self._batch_calls = 0
        self._live_usd = self._batch_usd = 0.0
        # The run's reservation covers these three: calls in flight, calls not yet in `spend`, and calls to come.
        self._held = self._unlogged = self._spare = 0.0
        self._wanted = 0.0
        self._renewal = asyncio.Lock()

    @property
    def calls(self) -> int:
        return self._live_calls + self._batch_calls

    @property
    def spent(self) -> float:
        return self._live_usd + self._batch_usd

    @property
    def room(self) -> float:
        """What is left of the run's own budget."""
        if self._run_budget is None:
            return math.inf
        return self._run_budget - self.spent - self._held - sum(list(self.in_batches.values()))

    @property
    def is_busy(self) -> bool:
        return self._held + self._unlogged > _ROUNDING

    def add_collected(self, calls: int, usd: float) -> None:
        self._batch_calls += calls
        self._batch_usd += usd

    async def hold(self, usd: float) -> None:
        if not self._take(usd):
            self._wanted += usd
            try:
                async with self._renewal:
                    while not self._take(usd):
                        await self._find(usd)
            finally:
                self._wanted -= usd

    def settle(self, held: float, call: Call | None) -> None:
        cost = call.cost_usd if call else 0
        self._held -= held
        self._spare += held - cost
        self._unlogged += cost
        self._live_usd += cost
        if call:
            self._live_calls += 1
            self.log.add(call)

    async def give_back(self) -> None:
        """Returns what the run is not using, so that others can."""
        if not self._renewal.locked():
            async with self._renewal:
                await self._renew(min(self._spare, self._held))

    def _take(self, usd: float) -> bool:
        if usd and usd > min(self._spare, self.room) + _ROUNDING:
            return False
        self._spare -= usd
        self._held += usd
        return True

    async def _find(self, usd: float) -> None:
        """Reserves more, or waits for calls in flight, which nearly always cost less than was held for them."""
        busy = self.is_busy
        if usd <= self.room + _ROUNDING:
            committed = await self._renew(self._wanted, at_least=usd)
            if self._spare + _ROUNDING >= usd:
                return
            if not busy and committed.spent + committed.in_batches + usd > self._daily_budget:
                batches = f" and {committed.in_batches:.2f} held for open batches" if committed.in_batches else ""
                raise BudgetSpent(
                    f"The daily budget of {self._daily_budget:g} USD has no room for a call that could cost "
                    f"{usd:.3g} USD: {committed.spent:.2f} USD is spent{batches}. Raise PIPELINE_DAILY_BUDGET, or "
                    "run again after midnight UTC."
                )
        elif not busy:
            raise BudgetSpent(
                f"The run's budget of {self._run_budget:g} USD has no room for a call that could cost {usd:.3g} USD: "
                f"{self.spent:.2f} USD is spent. Run again to go on, with a larger --budget if need be."
            )
        await asyncio.sleep(0.05)

    async def _renew(self, spare: float, at_least: float = 0) -> Committed:
        # Given up here first and taken here last, so that the database always covers what this process may spend.
        self._spare = min(self._spare, spare)
        kept = self._spare
        own = self._held + self._unlogged + kept
        more, committed = await self._link.write(self._reserve, own, spare - kept, at_least - kept)
        self._spare += more
        if self._spare + _ROUNDING < at_least:
            # Two runs that each sat on too little would wait for each other forever.
            self._spare = min(self._spare, 0)
        return committed

    def _reserve(self, session: Session, own: float, wanted: float, at_least: float) -> tuple[float, Committed]:
        committed = committed_usd(session, self._run_id)
        more = max(min(wanted, self._daily_budget - committed.total - own), 0)
        more = more if more + _ROUNDING >= at_least else 0
        reserving = text("UPDATE runs SET reserved_usd = :usd WHERE id = :run_id")
        session.execute(reserving, {"usd": max(own + more, 0), "run_id": self._run_id})
        return more, committed

    async def _log(self, calls: list[Call]) -> None:
        await self._link.write(log_calls, self._run_id, calls)
        self._unlogged -= sum(call.cost_usd for call in calls)
