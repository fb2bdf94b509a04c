"""How PICO extraction has gone."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from models.appraisal import PicoExtraction
from models.llm_call import LlmCall, Outcome
from models.publication import Publication
from models.step_result import State, StepResult
from services.appraisal.extract_pico import ExtractPico


@dataclass(frozen=True)
class Statistics:
    # Publications that were asked about: the next three together.
    total_extractions: int
    successful_extractions: int
    failed_extractions: int
    low_confidence_extractions: int
    # Answers that were not valid JSON of the schema, whether or not the re-ask mended them.
    parse_failures: int
    success_rate: float
    # Publications with no text.
    skipped: int
    pending: int


def pico_statistics(session: Session, min_confidence: float, *which: ColumnElement[bool]) -> Statistics:
    states = session.execute(select(StepResult.state, func.count()).where(*_rows(which)).group_by(StepResult.state))
    counts = Counter({row[0]: row[1] for row in states})
    low = PicoExtraction.result["confidence"].as_float() < min_confidence
    stored = select(func.count(), func.count().filter(low)).join_from(PicoExtraction, Publication)
    extracted, too_low = session.execute(stored.where(~Publication.hidden, *which)).one()
    invalid = session.scalar(select(func.count()).where(_calls(which), LlmCall.outcome == Outcome.INVALID))
    total, good = extracted + counts[State.FAILED], extracted - too_low
    return Statistics(
        total_extractions=total,
        successful_extractions=good,
        failed_extractions=counts[State.FAILED],
        low_confidence_extractions=too_low,
        parse_failures=invalid or 0,
        success_rate=round(good / total, 4) if total else 0.0,
        skipped=counts[State.SKIPPED],
        pending=counts[State.PENDING] + counts[State.RUNNING] + counts[State.BATCHED],
    )


def pico_models(session: Session, *which: ColumnElement[bool]) -> list[str]:
    answering = select(LlmCall.model).distinct().where(_calls(which), LlmCall.outcome == Outcome.ANSWERED)
    return sorted(session.scalars(answering))


def _rows(which: tuple[ColumnElement[bool], ...]) -> list[ColumnElement[bool]]:
    papers = select(Publication.id).where(~Publication.hidden, ~Publication.confidential, *which)
    return [StepResult.step == ExtractPico.name, StepResult.subject_id.in_(papers)]


def _calls(which: tuple[ColumnElement[bool], ...]) -> ColumnElement[bool]:
    return LlmCall.question_hash.in_(select(func.unnest(StepResult.questions)).where(*_rows(which)))
