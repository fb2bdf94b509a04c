"""Asks a model: retries passing faults, keeps to the budget, and logs every attempt."""

import math
import random
import time
from collections.abc import Awaitable, Callable
from typing import Protocol

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from models.llm_call import Outcome
from pipeline.llm.call import Call, new_call_id
from pipeline.llm.dialect import Dialect
from pipeline.llm.faults import AccountFault, ItemFault, PassingFault
from pipeline.llm.prices import BATCH_SHARE, require_price
from pipeline.llm.request import BYTES_PER_TOKEN, Request
from pipeline.llm.response import Response, Usage
from pipeline.llm.transport import Transport, Unreachable, require_model
from pipeline.settings import Settings

ATTEMPTS = 7
LONGEST_WAIT = 120
# When this many requests fail with no success between them, the server is at fault and not they.
OUTAGE = 3


class Ledger(Protocol):
    """Where the money and the record of calls are kept."""

    async def hold(self, usd: float) -> None:
        """Sets the amount aside, or raises AccountFault."""

    def settle(self, held: float, call: Call | None) -> None:
        """Frees the amount and logs the call, if one was made."""


class Pace(Protocol):
    """What keeps requests inside the rate limits."""

    async def wait(self, request: Request, may_send: Callable[[], Awaitable[None]]) -> None: ...

    def observe(self, request: Request, response: Response) -> None: ...


class ModelClient:
    def __init__(
        self, settings: Settings, ledger: Ledger, sleep: Callable[[float], Awaitable[None]], pace: Pace | None = None
    ) -> None:
        self._pace = pace
        self.settings = settings
        self.transport = Transport(settings)
        self._ledger = ledger
        self._sleep = sleep
        self._has_answered = False
        self._failing: set[str] = set()
        # When each request that is being retried first failed, and when the latest to be answered was sent.
        self._first_failed_at: dict[str, float] = {}
        self._answered_was_sent_at = 0.0

    async def ask(self, request: Request, may_send: Callable[[], Awaitable[None]]) -> Call:
        """The call that got a response about this request, good or bad. `may_send` raises to call off an attempt."""
        try:
            return await self._attempt(request, may_send)
        except PassingFault as fault:
            return await self._retry(request, may_send, fault)
        finally:
            self._first_failed_at.pop(request.question_hash, None)

    async def _retry(self, request: Request, may_send: Callable[[], Awaitable[None]], first: PassingFault) -> Call:
        """Apart from the first attempt, which nearly always succeeds and is cheaper without tenacity."""
        faults = [first]

        async def attempt() -> Call:
            if faults:
                raise faults.pop()
            return await self._attempt(request, may_send)

        retrying = AsyncRetrying(
            retry=retry_if_exception_type(PassingFault),
            stop=self._should_stop,
            wait=self._wait,
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return await retrying(attempt)
        except PassingFault as fault:
            others_pass = self._answered_was_sent_at > self._first_failed_at.get(request.question_hash, math.inf)
            if fault.shared or not self._has_answered or (len(self._failing) >= OUTAGE and not others_pass):
                trouble = "cannot be reached" if isinstance(fault, Unreachable) else "keeps failing"
                raise AccountFault(
                    f"The server at {self.settings.model_host} {trouble} ({fault}). "
                    "Check OPENAI_BASE_URL and that the server is up, then run again."
                ) from None
            raise ItemFault(f"The server failed {ATTEMPTS} times on this request alone: {fault}") from None

    async def _attempt(self, request: Request, may_send: Callable[[], Awaitable[None]]) -> Call:
        require_model(self.settings)
        price = require_price(request.model, self.settings)
        # Other servers may ignore the tier, and bill in full.
        share = BATCH_SHARE if request.is_flex and Dialect(request.model, self.settings.model_host).is_openai else 1
        held, call = price.worst_case(request) * share, None
        await may_send()
        if self._pace:
            await self._pace.wait(request, may_send)
        await self._ledger.hold(held)
        try:
            await may_send()
            started = time.monotonic()
            response = await self.transport.send(request)
            if request.is_flex and response.tier:
                share = BATCH_SHARE if response.tier == "flex" else 1
            if response.fault is None and not (response.usage.input_tokens or response.usage.output_tokens):
                response.usage = _likely_usage(request, response)
            call = Call.of(
                response,
                id=new_call_id(),
                step=request.step,
                subject_id=request.subject_id,
                question_hash=request.question_hash,
                version=request.version,
                turn=request.turn,
                model=request.model,
                request_size=request.size,
                cost_usd=price.cost(response.usage) * share,
                latency_ms=round((time.monotonic() - started) * 1000),
            )
        finally:
            self._ledger.settle(held, call)
        if self._pace:
            self._pace.observe(request, response)
        if response.outcome is Outcome.ERROR:
            assert response.fault
            self._failing.add(request.question_hash)
            self._first_failed_at.setdefault(request.question_hash, time.monotonic())
            raise response.fault
        self._has_answered, self._answered_was_sent_at = True, max(started, self._answered_was_sent_at)
        self._failing.clear()
        return call

    def _should_stop(self, state: RetryCallState) -> bool:
        # A server that has never been reached is more likely mistyped than restarting.
        never_reached = isinstance(_fault_of(state), Unreachable) and not self._has_answered
        return state.attempt_number >= (2 if never_reached else ATTEMPTS)

    def _wait(self, state: RetryCallState) -> float:
        backoff = self.settings.retry_wait * 2.0 ** (state.attempt_number - 1)
        return min(max(backoff, _fault_of(state).wait) * random.uniform(1, 1.5), LONGEST_WAIT)


def _likely_usage(request: Request, response: Response) -> Usage:
    """For a server that counts no tokens. At no cost a call, no budget would ever be reached."""
    written = len(response.answer or "") // BYTES_PER_TOKEN
    is_cut_off = response.outcome is Outcome.CUT_OFF
    return Usage(request.likely_input_tokens, output_tokens=request.most_output_tokens if is_cut_off else written)


def _fault_of(state: RetryCallState) -> PassingFault:
    fault = state.outcome.exception() if state.outcome else None
    assert isinstance(fault, PassingFault)
    return fault
