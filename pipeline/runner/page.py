"""A page of a model step's rows, with their questions and the calls already made for them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.base import Subject
from models.bulk import among, among_texts
from models.llm_call import LlmCall, Outcome
from pipeline.database.connection import is_outage
from pipeline.llm.call import Call
from pipeline.llm.request import Request, Template, question_hash
from pipeline.runner.claims import MOST_CRASHES, Claim
from pipeline.runner.exchange import Attempt, Exchange, Failure
from pipeline.settings import is_loopback
from services.errors import PipelineError
from services.question import Question
from services.step import Step


@dataclass(slots=True)
class Row:
    claim: Claim
    subject: Subject
    exchanges: list[Exchange] = field(default_factory=list)
    # What was kept for each question, once all are answered.
    kept: list[Attempt] = field(default_factory=list)
    failure: Failure | None = None

    def requests(self, host: str = "localhost") -> list[Request]:
        """What is still to be sent to the host. With nothing, the row has its answers or its failure."""
        try:
            steps = [exchange.next() for exchange in self.exchanges]
        except Exception as error:
            self.failure, steps = failure_of(error), []
        self.failure = self.failure or next((step for step in steps if isinstance(step, Failure)), None)
        self.kept = [step for step in steps if isinstance(step, Attempt)]
        requests = [step for step in steps if isinstance(step, Request)]
        if requests and not self.may_go_to(host):
            self.failure = Failure(f"It is confidential: it may not go to {host}. Add it again with --allow-remote.")
        return [] if self.failure else requests

    def may_go_to(self, host: str) -> bool:
        return not self.subject.confidential or host in self.subject.allowed_hosts or is_loopback(host)


def failure_of(error: Exception) -> Failure:
    """An exception from a step's own code fails the row that it arose from."""
    error = getattr(error, "orig", None) or error
    start = (
        "The step could not do it" if isinstance(error, PipelineError) else f"The step raised {type(error).__name__}"
    )
    return Failure(f"{start}: {error}"[:2_000].replace("\x00", "").encode(errors="replace").decode())


def load_rows(session: Session, step: Step[Any], claims: Sequence[Claim]) -> list[Row]:
    found = session.scalars(select(step.subject).where(among(step.subject.id, (c.subject_id for c in claims))))
    subjects = {subject.id: subject for subject in found}
    crashed = Failure(f"Its process died {MOST_CRASHES} times while on it: check the memory and the log, then retry.")
    return [Row(c, subjects[c.subject_id], failure=crashed if c.crashes >= MOST_CRASHES else None) for c in claims]


class Page:
    def __init__(self, session: Session, template: Template, claims: Sequence[Claim]) -> None:
        self.template = template
        self.rows = load_rows(session, template.step, claims)
        # By question hash. Rows that ask the same question share one list.
        self.calls: defaultdict[str, list[Call]] = defaultdict(list)
        rows = {row.subject.id: row for row in self.rows}
        for question in self._questions(session, [row for row in self.rows if not row.failure]):
            row = rows[question.subject.id]
            asked = question_hash(template.step.name, question.text, question.images)
            row.exchanges.append(Exchange(template, question, asked, self.calls[asked], row.claim))

    def recall(self, session: Session) -> None:
        """Reads the log, which is the cache."""
        for call in list(past_calls(session, self.calls)):
            self.calls[call.question_hash].append(call)

    def _questions(self, session: Session, rows: list[Row]) -> list[Question[Any]]:
        try:
            return list(self.template.step.questions(session, [row.subject for row in rows])) if rows else []
        except Exception as error:
            if is_outage(error):
                raise
            # Detached first, or the rollback would expire the subjects.
            session.expunge_all()
            session.rollback()
            if len(rows) > 1:
                return [question for row in rows for question in self._questions(session, [row])]
            rows[0].failure = failure_of(error)
            return []


_CALL = [getattr(LlmCall, column.name) for column in fields(Call)]


def past_calls(session: Session, hashes: Collection[str]) -> Iterator[Call]:
    """Oldest first."""
    asked = among_texts(LlmCall.question_hash, hashes)
    calls = select(*_CALL).where(asked, LlmCall.outcome != Outcome.ERROR)
    for row in session.connection().execute(calls.order_by(LlmCall.created_at, LlmCall.turn, LlmCall.id)):
        yield Call(**row._mapping)
