"""One attempt to ask a model: a row of `llm_calls`."""

import time
from dataclasses import dataclass
from datetime import datetime
from secrets import randbits
from typing import Any
from uuid import UUID

from models.llm_call import Outcome
from pipeline.llm.response import Response


@dataclass(slots=True, kw_only=True)
class Call:
    id: UUID
    step: str
    subject_id: int | None
    question_hash: str
    version: str
    turn: int
    model: str
    outcome: Outcome
    answer: str | None
    error: str | None
    request_size: int | None = None
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost_usd: float
    latency_ms: int | None
    # Set by the database.
    created_at: datetime | None = None

    @staticmethod
    def of(response: Response, **request: Any) -> "Call":
        usage = response.usage
        return Call(
            outcome=response.outcome,
            answer=response.answer,
            error=response.error,
            input_tokens=usage.input_tokens,
            cached_tokens=usage.cached_tokens,
            output_tokens=usage.output_tokens,
            **request,
        )


def new_call_id() -> UUID:
    """Ordered by time, so that inserts touch one end of the index."""
    return UUID(int=time.time_ns() << 64 | randbits(64))
