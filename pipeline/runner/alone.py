"""Asks one question with no database: so with no cache, no call log and no daily budget, only its own."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from models.workflow_step import WorkflowStep
from pipeline.llm.call import Call
from pipeline.llm.client import ModelClient
from pipeline.llm.faults import ItemFault
from pipeline.llm.request import Request, Template, question_hash
from pipeline.runner.budget import BudgetSpent
from pipeline.runner.claims import Claim
from pipeline.runner.exchange import Exchange, Failure
from pipeline.settings import Settings
from services.errors import PipelineError
from services.question import Question, Reply
from services.step import ModelStep
from services.workflow.registry import Entry

_UNCLAIMED = Claim(subject_id=0, input_hash=0, job_id=None, crashes=0, refresh=False, retried_at=None)


class _Purse:
    def __init__(self, budget: float) -> None:
        self.budget = budget
        self.spent = 0.0

    async def hold(self, usd: float) -> None:
        if not self.spent + usd <= self.budget:
            raise BudgetSpent(
                f"The budget of {self.budget:g} USD has no room for a call that could cost {usd:.3g} USD: "
                f"{self.spent:.2f} USD is spent. Pass a larger budget."
            )

    def settle(self, held: float, call: Call | None) -> None:
        self.spent += call.cost_usd if call else 0


def ask_alone(step: ModelStep[Any, Any], question: Question[Any], settings: Settings, budget: float) -> Reply[Any, Any]:
    template = Template(Entry(step, WorkflowStep(name=step.name), frozenset()), settings)
    exchange = Exchange(template, question, question_hash(step.name, question.text, question.images), [], _UNCLAIMED)
    conversation = _converse(exchange, ModelClient(settings, _Purse(budget), asyncio.sleep))
    if not _has_event_loop():
        return asyncio.run(conversation)
    # A notebook's loop is already running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, conversation).result()


async def _converse(exchange: Exchange, client: ModelClient) -> Reply[Any, Any]:
    try:
        while isinstance(outcome := exchange.next(), Request):
            exchange.calls.append(await client.ask(outcome, _always))
    except (PipelineError, ItemFault) as fault:
        # Nothing stores the first answer, so a re-ask that cannot be made must not lose it.
        if paid := [attempt.reply for attempt in exchange.attempts.values() if attempt.reply]:
            return paid[0]
        raise PipelineError(str(fault)) from None
    finally:
        await client.transport.close()
    if isinstance(outcome, Failure):
        raise PipelineError(outcome.reason)
    assert outcome.reply
    return outcome.reply


async def _always() -> None:
    """Nothing can call off an attempt here."""


def _has_event_loop() -> bool:
    try:
        return asyncio.get_running_loop().is_running()
    except RuntimeError:
        return False
