"""A progress bar on a terminal, and a log line now and then elsewhere."""

import asyncio
import sys
import time
from typing import TYPE_CHECKING, Any

import structlog
from sqlalchemy import func, select
from sqlalchemy.orm import Session
from tqdm import tqdm

from models.step_result import State, StepResult
from pipeline.runner.claims import in_state
from services.workflow.registry import Registry

if TYPE_CHECKING:
    from pipeline.runner.process import Process

log = structlog.get_logger()

_BAR = "{desc} {bar} {n_fmt}/{total_fmt} rows, {rate_noinv_fmt}{postfix}, {remaining} left"
_LOG_EVERY = 10


class Progress:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self._has_bar = sys.stderr.isatty() and not process.forever
        self._bar: tqdm[Any] | None = None

    def __enter__(self) -> None:
        if self._has_bar:
            self._bar = tqdm(desc=" ".join(self._process.targets), total=0, unit="", bar_format=_BAR, leave=False)
        log.info("started", run=self._process.run_id, targets=list(self._process.targets))

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
        log.info("ended", run=self._process.run_id, **self._figures())

    async def run(self) -> None:
        await (self._log_lines() if self._bar is None else self._draw(self._bar))

    async def _log_lines(self) -> None:
        last = self._figures()
        while True:
            await asyncio.sleep(_LOG_EVERY)
            if (figures := self._figures()) != last:
                log.info("progress", rows_per_second=(figures["done"] - last["done"]) / _LOG_EVERY, **figures)
                last = figures

    async def _draw(self, bar: "tqdm[Any]") -> None:
        counted_at = 0.0
        while True:
            if time.monotonic() - counted_at > 2:
                left, counted_at = await self._process.link.read(self._rows_left), time.monotonic()
                bar.total = self._process.tally.total("done", "failed") + left
            figures = self._figures()
            settled = figures["done"] + figures["failed"]
            bar.total = max(bar.total or 0, settled)
            failed = f", {figures['failed']} failed" if figures["failed"] else ""
            bar.update(settled - bar.n)
            bar.set_postfix_str(f"{figures['cost_usd']:.2f} USD{failed}")
            await asyncio.sleep(0.2)

    def _figures(self) -> dict[str, Any]:
        tally, wallet = self._process.tally, self._process.wallet
        counts = {state: tally.total(state) for state in ("done", "failed")}
        return {**counts, "calls": wallet.calls, "cost_usd": round(wallet.spent, 4)}

    def _rows_left(self, session: Session) -> int:
        """An upper estimate: each subject at work is taken to need every later step."""
        process, registry = self._process, Registry.load(session)
        steps = [e.name for target in process.targets for e in registry.select(target) if e.may_run]
        earliest = func.min(func.array_position(steps, StepResult.step)).label("position")
        at_work = (
            select(earliest)
            .where(StepResult.step.in_(steps), in_state(State.PENDING) | in_state(State.RUNNING))
            .where(process.scope.condition)
            .group_by(StepResult.subject_id)
            .limit(process.scope.limit)
            .subquery()
        )
        return int(session.scalar(select(func.sum(len(steps) + 1 - at_work.c.position))) or 0)
