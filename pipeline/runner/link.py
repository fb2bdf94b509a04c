"""The event loop's way to the database: ordinary session code, run in a thread and repeated through an outage."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, TypeVar

import structlog
from sqlalchemy import text
from sqlalchemy.orm import Session
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_delay, wait_random_exponential

from pipeline.database import Database
from pipeline.database.connection import is_outage

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()

_DEADLINES = text("""
    SELECT set_config('idle_in_transaction_session_timeout', :idle, true), set_config('lock_timeout', '60s', true)
""")


class Link:
    def __init__(self, database: Database, *, idle: float, patience: float) -> None:
        """`idle` is how long a frozen process may hold its locks, `patience` how long an outage may last."""
        self.database = database
        self._idle = idle
        self._patience = patience

    @contextmanager
    def begin(self, idle: float = 0) -> Iterator[Session]:
        with self.database.begin() as session:
            session.execute(_DEADLINES, {"idle": f"{round((idle or self._idle) * 1000)}ms"})
            yield session

    def retrying(self) -> AsyncRetrying:
        return AsyncRetrying(
            retry=retry_if_exception(is_outage),
            wait=wait_random_exponential(multiplier=0.05, max=2),
            stop=stop_after_delay(self._patience),
            before_sleep=_log_outage,
            reraise=True,
        )

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a function that opens its own transactions."""
        # Called as a wrapper, tenacity would keep the arguments and the result, whole pages, in a reference cycle.
        async for attempt in self.retrying():
            with attempt:
                result = await asyncio.to_thread(function, *args, **kwargs)
        return result

    async def write(self, function: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        def transaction() -> T:
            with self.begin() as session:
                return function(session, *args, **kwargs)

        return await self.call(transaction)

    async def read(self, function: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Takes no locks, so it needs no deadline."""

        def transaction() -> T:
            with self.database() as session:
                return function(session, *args, **kwargs)

        return await self.call(transaction)


def _log_outage(state: RetryCallState) -> None:
    # A deadlock passes on the next try and is not worth a line.
    if state.attempt_number % 10 == 3:
        log.warning("database_unavailable", seconds=round(state.seconds_since_start or 0))
