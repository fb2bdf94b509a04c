"""Decides, from the calls made so far, whether a question is answered, has failed or needs a request.

It does no input or output, so live calls, batches and a resumed run all come to the same decisions.
"""

import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from pydantic import ValidationError

from models.llm_call import Outcome
from pipeline.llm.call import Call
from pipeline.llm.request import Correction, Request, Template
from pipeline.runner.claims import Claim
from services.question import Check, Question, Reply

_ESCAPED_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


@dataclass(frozen=True, slots=True)
class Failure:
    reason: str


@dataclass(frozen=True, slots=True)
class Attempt:
    """A call with what validation and the step's checks made of it."""

    call: Call
    outcome: Outcome
    problems: list[str]
    reply: Reply[Any, Any] | None = None


class Exchange:
    def __init__(
        self, template: Template, question: Question[Any], question_hash: str, calls: list[Call], claim: Claim
    ) -> None:
        """`calls` is shared with the other rows that ask this question, and grows as requests are sent."""
        self.template = template
        self.question = question
        self.question_hash = question_hash
        self.calls = calls
        self.attempts: dict[UUID, Attempt] = {}
        self._refresh = claim.refresh
        self._retried_at = claim.retried_at

    def next(self) -> Attempt | Failure | Request:
        """The attempt to keep, why there will be none, or what to send."""
        version = self.template.version
        tried = [a for a in self._attempts_of(version) if a.reply or not self._is_forgiven(a.call)]
        best = _best(tried)
        if best is None and not self._refresh and (earlier := self._earlier_answer()):
            return earlier
        if not tried:
            return self.template.request(self.question)

        last = best or tried[-1]
        if last.problems and not any(attempt.call.turn for attempt in tried):
            if last.outcome not in (Outcome.REFUSED, Outcome.CUT_OFF):
                return self.template.request(self.question, 1, Correction(last.call.answer or "{}", last.problems))
            # The same model would only do the same again.
            if self.template.first_model != self.template.model:
                return self.template.request(self.question, 1)
        return best or Failure(_reason(last))

    def _attempts_of(self, version: str) -> list[Attempt]:
        calls = [call for call in self.calls if call.version == version and call.outcome is not Outcome.ERROR]
        for call in calls:
            if call.id not in self.attempts:
                self.attempts[call.id] = self._assess(call)
        return [self.attempts[call.id] for call in calls]

    def _is_forgiven(self, call: Call) -> bool:
        return bool(self._retried_at and call.created_at and call.created_at < self._retried_at)

    def _earlier_answer(self) -> Attempt | None:
        """An answer to another prompt or from another model serves until `--stale` asks for a new one."""
        versions = dict.fromkeys(call.version for call in reversed(self.calls))
        return next(filter(None, (_best(self._attempts_of(version)) for version in versions)), None)

    def _assess(self, call: Call) -> Attempt:
        if call.outcome in (Outcome.REFUSED, Outcome.CUT_OFF):
            return Attempt(call, call.outcome, [call.error or ""])
        text, step = call.answer or "", self.template.step
        if not text.strip():
            return Attempt(call, Outcome.INVALID, ["The answer is empty."])
        if "\\u0000" in text and _ESCAPED_NUL.search(text):
            return Attempt(call, Outcome.INVALID, ["The answer holds a NUL character. Write each letter as printed."])
        try:
            answer = step.answer.model_validate_json(text)
        except ValidationError as error:
            found = error.errors(include_url=False, include_input=False)[:10]
            problems = [f"{'.'.join(map(str, e['loc'])) or 'The answer'}: {e['msg']}" for e in found]
            return Attempt(call, Outcome.INVALID, problems)
        check: Check = step.check(self.question, answer)
        if check.fatal:
            return Attempt(call, Outcome.REJECTED, [*check.fatal, *check.problems])
        return Attempt(call, Outcome.ANSWERED, list(check.problems), Reply(self.question, answer, check, call.id))


def _best(attempts: list[Attempt]) -> Attempt | None:
    """Of the usable answers, the one with the fewest problems; of equals, the re-ask's."""
    usable = (attempt for attempt in attempts if attempt.reply)
    return min(usable, key=lambda attempt: (len(attempt.problems), -attempt.call.turn), default=None)


def _reason(attempt: Attempt) -> str:
    """The words before the colon hold nothing from the document, so they can be logged and counted."""
    problems = " ".join(attempt.problems)
    if attempt.outcome is Outcome.INVALID:
        return f"The answer was still invalid after a re-ask: {problems}"
    if attempt.outcome is Outcome.REJECTED:
        return f"The answer still failed its checks after a re-ask: {problems}"
    return problems
