"""Keeps spending inside the daily budget, across all processes, and inside a run's own.

Before a call is sent, its worst-case cost is set aside from an amount that the run has reserved in the database.
"""

import asyncio

from sqlalchemy import text
from sqlalchemy.orm import Session

from pipeline.llm.call import Call
from pipeline.llm.faults import AccountFault
from pipeline.runner.call_log import log_calls
from pipeline.runner.group_commit import GroupCommit
from pipeline.runner.link import Link

_BUDGET_LOCK = 7_002
_CENT_DUST = 1e-9

# One statement, so that a cost which moves from a reservation to the spend is seen in at least one of them.
_COMMITTED = text("""
    SELECT (SELECT coalesce(sum(cost_usd), 0) FROM spend WHERE day = (now() AT TIME ZONE 'UTC')::date),
           (SELECT coalesce(sum(reserved_usd), 0) FROM runs WHERE ended_at IS NULL AND id <> :run_id)
""")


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
        self.calls = 0
        self.spent = 0.0
        # The run's reservation covers these three: calls in flight, calls not yet in `spend`, and calls to come.
        self._held = self._unlogged = self._spare = 0.0
        self._wanted = 0.0
        self._renewal = asyncio.Lock()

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
        self.spent += cost
        if call:
            self.calls += 1
            self.log.add(call)

    async def give_back(self) -> None:
        """Returns what the run is not using, so that others can."""
        if not self._renewal.locked():
            async with self._renewal:
                await self._renew(min(self._spare, self._held))

    def _take(self, usd: float) -> bool:
        if usd and (usd > self._spare + _CENT_DUST or not self._fits_run_budget(usd)):
            return False
        self._spare -= usd
        self._held += usd
        return True

    def _fits_run_budget(self, usd: float) -> bool:
        return self._run_budget is None or self.spent + self._held + usd <= self._run_budget + _CENT_DUST

    async def _find(self, usd: float) -> None:
        """Reserves more, or waits for calls in flight, which nearly always cost less than was held for them."""
        busy = self._held + self._unlogged > _CENT_DUST
        if self._fits_run_budget(usd):
            spent_today, others = await self._renew(self._wanted, at_least=usd)
            if self._spare + _CENT_DUST >= usd:
                return
            if not busy and (others <= _CENT_DUST or spent_today + usd > self._daily_budget):
                raise BudgetSpent(
                    f"The daily budget of {self._daily_budget:g} USD has no room for a call that could cost "
                    f"{usd:.2f} USD: {spent_today:.2f} USD is spent. Raise PIPELINE_DAILY_BUDGET, or run again "
                    "after midnight UTC."
                )
        elif not busy:
            raise BudgetSpent(
                f"The run's budget of {self._run_budget:g} USD has no room for a call that could cost {usd:.2f} USD: "
                f"{self.spent:.2f} USD is spent. Run again to go on, with a larger --budget if need be."
            )
        await asyncio.sleep(0.05)

    async def _renew(self, spare: float, at_least: float = 0) -> tuple[float, float]:
        # Given up here first and taken here last, so that the database always covers what this process may spend.
        self._spare = min(self._spare, spare)
        kept = self._spare
        own = self._held + self._unlogged + kept
        more, spent_today, others = await self._link.write(self._reserve, own, spare - kept, at_least - kept)
        self._spare += more
        if self._spare + _CENT_DUST < at_least:
            # Two runs that each sat on too little would wait for each other forever.
            self._spare = min(self._spare, 0)
        return spent_today, others

    def _reserve(self, session: Session, own: float, wanted: float, at_least: float) -> tuple[float, float, float]:
        session.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _BUDGET_LOCK})
        spent_today, others = session.execute(_COMMITTED, {"run_id": self._run_id}).one()
        more = max(min(wanted, self._daily_budget - spent_today - others - own), 0)
        more = more if more + _CENT_DUST >= at_least else 0
        reserving = text("UPDATE runs SET reserved_usd = :usd WHERE id = :run_id")
        session.execute(reserving, {"usd": max(own + more, 0), "run_id": self._run_id})
        return more, spent_today, others

    async def _log(self, calls: list[Call]) -> None:
        await self._link.write(log_calls, self._run_id, calls)
        self._unlogged -= sum(call.cost_usd for call in calls)
