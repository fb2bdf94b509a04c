"""What passes between a model step and the runner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from models.base import Subject


class Schema(BaseModel):
    """The base of every answer and of its parts. Docstrings and field descriptions are shown to the model."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


S = TypeVar("S", bound=Subject)
A = TypeVar("A", bound=Schema)


@dataclass(frozen=True, slots=True)
class Question(Generic[S]):
    """One thing to ask. Questions with the same text and images are bought once, whichever subjects ask them."""

    subject: S
    text: str
    # For the step's own use in `check` and `write`; never sent.
    about: Any = None
    # PNG files.
    images: Sequence[bytes] = ()


@dataclass(frozen=True, slots=True)
class Check:
    """What a step thinks of an answer. Problems are sentences that the model can act on."""

    # An answer that still has these after the re-ask is kept.
    problems: Sequence[str] = ()
    # An answer that has these is never used.
    fatal: Sequence[str] = ()
    # Whatever the check worked out, so that `llm_data` and `write` need not do it again.
    findings: Any = None


@dataclass(frozen=True, slots=True)
class Reply(Generic[S, A]):
    """The answer that was kept for a question."""

    question: Question[S]
    answer: A
    check: Check
    call_id: UUID


@dataclass(frozen=True, slots=True)
class Result(Generic[S, A]):
    """A subject with the replies to all its questions, in the order asked."""

    subject: S
    replies: Sequence[Reply[S, A]]

    @property
    def reply(self) -> Reply[S, A]:
        """For a step that asks one question."""
        (only,) = self.replies
        return only

    @property
    def answer(self) -> A:
        return self.reply.answer
