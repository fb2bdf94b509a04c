"""Prices a run before it is made, from its real requests and from past calls."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from sqlalchemy import ColumnElement, func, or_, select
from sqlalchemy.orm import Session

from models.bulk import among
from models.llm_call import LlmCall, Outcome
from models.step_result import State, StepResult
from pipeline.llm.prices import BATCH_SHARE, require_price
from pipeline.llm.request import BYTES_PER_TOKEN, Template
from pipeline.llm.response import Usage
from pipeline.runner.claims import Claim
from pipeline.runner.page import Page
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from services.workflow.registry import Entry
from services.workflow.reopen import is_stale

_SAMPLE = 2_000
_BUILT = 200
_RECENT_CALLS = 1_000
# For a step that has never run: the share of the output cap that an answer takes.
_GUESSED_SHARE_OF_CAP = 0.1


@dataclass(frozen=True)
class Estimate:
    rows: int
    calls: int
    input_tokens: int
    output_tokens: int
    live_usd: float
    batch_usd: float
    # How many past calls it rests on. With none, the size of an answer is a guess.
    known_calls: int


@dataclass(frozen=True)
class _History:
    """The means of a step's recent calls."""

    calls: int
    calls_per_question: float
    calls_per_row: float
    input_tokens: float
    output_tokens: float
    cached_share: float
    searches: float
    # Input tokens billed, re-asks included, for each byte of a first request.
    tokens_per_byte: float | None


def estimate(
    session: Session, settings: Settings, entries: Sequence[Entry], scope: Scope, *, stale: Sequence[Entry]
) -> dict[str, Estimate]:
    """Pending rows, and the stale ones of the steps in `stale`, count in full.

    Later steps count as often as they have followed for other subjects.
    """
    templates = {e.name: Template.of(e, settings) for e in entries if e.asks_model and e.settings.enabled}
    pending = StepResult.step.in_([e.name for e in entries]) & StepResult.state.in_([State.PENDING, State.RUNNING])
    due = or_(pending, *(is_stale(e.name, templates[e.name].version) for e in stale if e.name in templates))
    everyone = select(StepResult.subject_id).distinct().where(due, scope.condition).order_by(StepResult.subject_id)
    ids = session.scalars(everyone.limit(scope.limit)).all()
    sample = _spread(ids, _SAMPLE)
    todo, finished = _steps_by_subject(session, due, sample), _finished_subjects(session, entries)

    estimates = {}
    for entry in (entry for entry in entries if entry.name in templates):
        now = [id for id in sample if entry.name in todo[id]]
        later = _expected(entry, [todo[id] for id in sample if entry.name not in todo[id]], finished)
        scale = len(ids) / max(len(sample), 1)
        template = templates[entry.name]
        sizes = _request_sizes(session, template, _spread(now, _BUILT), entry in stale, settings)
        estimates[entry.name] = _price(session, settings, template, len(now) * scale, later * scale, sizes)
    return estimates


def _spread(ids: Sequence[int], most: int) -> Sequence[int]:
    return ids if len(ids) <= most else [ids[index * len(ids) // most] for index in range(most)]


def _steps_by_subject(session: Session, which: ColumnElement[bool], ids: Collection[int]) -> dict[int, frozenset[str]]:
    found = select(StepResult.subject_id, func.array_agg(StepResult.step)).where(
        which, among(StepResult.subject_id, ids)
    )
    return {id: frozenset(steps) for id, steps in session.execute(found.group_by(StepResult.subject_id))}


def _finished_subjects(session: Session, entries: Sequence[Entry]) -> list[frozenset[str]]:
    """The steps that ran, for each of some subjects that have nothing left to do."""
    ours = StepResult.step.in_([entry.name for entry in entries])
    ran = StepResult.state.in_([State.DONE, State.FAILED])
    unsettled = StepResult.state.in_([State.PENDING, State.RUNNING, State.BATCHED, State.WAITING])
    found = select(func.array_agg(StepResult.step).filter(ran)).where(ours).group_by(StepResult.subject_id)
    found = found.having(~func.bool_or(unsettled) & func.bool_or(ran)).order_by(StepResult.subject_id)
    return [frozenset(steps) for steps in session.scalars(found.limit(_SAMPLE))]


def _expected(entry: Entry, todo: Sequence[frozenset[str]], finished: Sequence[frozenset[str]]) -> float:
    waiting: defaultdict[frozenset[str], int] = defaultdict(int)
    for steps in todo:
        waiting[steps & entry.ancestors] += 1
    return sum(
        count * fmean([entry.name in ran for ran in finished if earlier <= ran] or [1])
        for earlier, count in waiting.items()
        if earlier
    )


def _request_sizes(
    session: Session, template: Template, ids: Sequence[int], stale: bool, settings: Settings
) -> tuple[float, float]:
    """Requests a row and their mean size in bytes, leaving out what the log already answers."""
    page = Page(session, template, [Claim(id, 0, None, 0, stale, None) for id in ids])
    page.recall(session)
    sizes = {r.question_hash: r.size for row in page.rows for r in row.requests(settings.model_host)}
    return len(sizes) / max(len(ids), 1), fmean(sizes.values() or [0])


def _price(
    session: Session, settings: Settings, template: Template, now: float, later: float, sizes: tuple[float, float]
) -> Estimate:
    past, (requests_per_row, size) = _history(session, template), sizes
    calls_now, calls_later = now * requests_per_row * past.calls_per_question, later * past.calls_per_row
    first_tokens = size * past.tokens_per_byte if past.tokens_per_byte else size / BYTES_PER_TOKEN
    read = calls_now * first_tokens + calls_later * past.input_tokens
    calls = calls_now + calls_later
    mean = read / (calls or 1)
    usage = Usage(round(mean), round(mean * past.cached_share), 0, round(past.output_tokens), round(past.searches))
    usd = calls * require_price(template.first_model, settings).cost(usage) if calls else 0.0
    rows, written = round(now + later), round(calls * past.output_tokens)
    return Estimate(rows, round(calls), round(read), written, round(usd, 6), round(usd * BATCH_SHARE, 6), past.calls)


def _history(session: Session, template: Template) -> _History:
    step = template.step
    columns = LlmCall.turn, LlmCall.input_tokens, LlmCall.cached_tokens, LlmCall.output_tokens, LlmCall.request_size
    billed = LlmCall.step == step.name, LlmCall.outcome != Outcome.ERROR, LlmCall.input_tokens > 0
    calls = session.execute(
        select(*columns).where(*billed).order_by(LlmCall.created_at.desc()).limit(_RECENT_CALLS)
    ).all()
    searches = float(bool(step.search_domains))
    if not calls:
        read = template.fixed_size / BYTES_PER_TOKEN + step.usual_tokens
        written = template.max_output_tokens * _GUESSED_SHARE_OF_CAP
        return _History(0, 1, step.usual_questions, read, written, 0, searches, None)

    read = fmean(call.input_tokens for call in calls)
    first_sizes = [call.request_size for call in calls if not call.turn and call.request_size]
    per_question = len(calls) / max(sum(not call.turn for call in calls), 1)
    done = select(StepResult.questions).where(StepResult.step == step.name, StepResult.state == State.DONE)
    asked = session.scalars(done.limit(_SAMPLE)).all()
    return _History(
        calls=len(calls),
        calls_per_question=per_question,
        calls_per_row=per_question * (len({q for row in asked for q in row}) / len(asked) if asked else 1),
        input_tokens=read,
        output_tokens=fmean(call.output_tokens for call in calls),
        cached_share=fmean(call.cached_tokens for call in calls) / read,
        searches=searches,
        tokens_per_byte=read / fmean(first_sizes) if first_sizes else None,
    )
