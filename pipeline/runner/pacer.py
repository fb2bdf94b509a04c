"""Keeps the whole fleet inside a model's rate limits.

A request takes up the share of a minute that its tokens, or its being one request, are of the limit. Processes book
that time on one clock in the database, and send each request when its time has come.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from models.bulk import upsert_rows
from models.rate_limit import RateLimit
from pipeline.llm.dialect import Dialect
from pipeline.llm.request import Request
from pipeline.llm.response import Limits, Response
from pipeline.runner.link import Link

# Our count of tokens is an estimate, and so is the server's.
_SHARE = 0.97
# Unused time is kept this long, which makes up for the time that booking takes.
_BURST = timedelta(seconds=0.5)
_LONGEST_BOOKING = 0.25
# Until a model's first reply says what it allows.
_CAUTIOUS = Limits(requests_per_minute=1_200)


@dataclass
class _Lane:
    """One model's queue in this process. Times are seconds on the monotonic clock."""

    limits: Limits | None = None
    stored: Limits | None = None
    was_read: bool = False
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    booked: float = 0
    next_at: float = 0
    # Set by a refusal, to hold back the other processes too.
    pause_until: float = 0


class Pacer:
    def __init__(self, link: Link, host: str, sleep: Callable[[float], Awaitable[None]]) -> None:
        self._link = link
        self._host = host
        self._sleep = sleep
        self._lanes: defaultdict[str, _Lane] = defaultdict(_Lane)

    async def wait(self, request: Request, may_send: Callable[[], Awaitable[None]]) -> None:
        lane = self._lanes[request.model]
        if lane.stored == lane.limits == Limits():
            return
        lane.waiting += 1
        try:
            async with lane.turn:
                await may_send()
                await self._take_turn(lane, request)
        finally:
            lane.waiting -= 1

    def observe(self, request: Request, response: Response) -> None:
        lane = self._lanes[request.model]
        if response.fault is None or response.limits != Limits():
            lane.limits = response.limits
        if wait := getattr(response.fault, "wait", 0):
            lane.pause_until = time.monotonic() + min(wait, 60)

    async def _take_turn(self, lane: _Lane, request: Request) -> None:
        if not lane.was_read:
            lane.stored, lane.was_read = await self._link.read(self._read, request.model), True
            lane.limits = lane.limits or lane.stored
        if (limits := lane.limits) and limits != lane.stored:
            await self._link.write(self._store, request.model, limits)
            lane.stored = limits

        seconds, now = self._seconds(request, limits or _CAUTIOUS), time.monotonic()
        if not seconds:
            return
        if limits is None:
            lane.next_at = max(lane.next_at, now)
        else:
            if lane.booked < seconds or lane.pause_until > lane.next_at:
                wanted = max(seconds, min(seconds * lane.waiting, _LONGEST_BOOKING))
                delay = await self._link.write(self._book, request.model, wanted, lane.pause_until - now)
                lane.next_at, lane.pause_until = time.monotonic() + delay, 0
                lane.booked += wanted
            lane.booked -= seconds
        # A timer is no more exact than this, and the clock is kept either way.
        if (delay := lane.next_at - time.monotonic()) > 0.005:
            await self._sleep(delay)
        lane.next_at += seconds

    def _seconds(self, request: Request, limits: Limits) -> float:
        # OpenAI counts the larger of the prompt and the output cap against the limit; Azure counts both.
        sizes = request.likely_input_tokens, request.most_output_tokens
        tokens = sum(sizes) if Dialect(request.model, self._host).is_azure else max(sizes)
        shares = ((1, limits.requests_per_minute), (tokens, limits.tokens_per_minute))
        return 60 / _SHARE * max((min(used / limit, 1) for used, limit in shares if limit), default=0)

    def _read(self, session: Session, model: str) -> Limits | None:
        columns = select(RateLimit.requests_per_minute, RateLimit.tokens_per_minute)
        row = session.execute(columns.filter_by(host=self._host, model=model)).first()
        return Limits(*row) if row else None

    def _store(self, session: Session, model: str, limits: Limits) -> None:
        upsert_rows(session, RateLimit, [{"host": self._host, "model": model, **limits._asdict()}], ["host", "model"])

    def _book(self, session: Session, model: str, seconds: float, pause: float) -> float:
        """Returns how long until the booked time starts; a negative figure is time to catch up on."""
        now = func.clock_timestamp()
        earliest = now + (timedelta(seconds=pause) if pause > 0 else -_BURST)
        booking = (
            update(RateLimit)
            .filter_by(host=self._host, model=model)
            .values(booked_until=func.greatest(RateLimit.booked_until, earliest) + timedelta(seconds=seconds))
            .returning(func.date_part("epoch", RateLimit.booked_until - now))
        )
        ends_in = session.connection().scalar(booking)
        return 0 if ends_in is None else float(ends_in) - seconds
