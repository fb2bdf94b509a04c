"""Finds the labelled publications in the database, scores their evidence, and adds up what it cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from models.bulk import among, among_texts
from models.llm_call import LlmCall
from models.publication import Publication
from models.step_result import UNSETTLED, State, StepResult
from services.appraisal.extract_pico import ExtractPico
from services.appraisal.results import all_pico
from services.evaluation.extracted import Extracted
from services.evaluation.labels import Labels
from services.evaluation.pico import score_pico
from services.evaluation.scoring import score_publication
from services.evaluation.tally import Tally
from services.exports.facts import publications_as_facts
from services.workflow.builtin import DEFAULT_WORKFLOW, VARIANTS
from services.workflow.registry import Registry


@dataclass(slots=True)
class Evaluation:
    """A publication that ended with no evidence is scored, as all missed. One that is not through yet is left out."""

    tally: Tally = field(default_factory=Tally)
    scored: list[str] = field(default_factory=list)
    without_evidence: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)
    not_imported: list[str] = field(default_factory=list)
    calls: int = 0
    cost_usd: float = 0
    models: list[str] = field(default_factory=list)


def evaluate(session: Session, labelled: Sequence[Labels]) -> Evaluation:
    evaluation, rows = Evaluation(), _rows(session, labelled)
    ids = [publication.id for publication in rows.values()]
    entries = Registry.load(session).for_subject(Publication)
    steps = [entry.name for entry in entries if entry.step.workflow in (DEFAULT_WORKFLOW, *VARIANTS)]
    evidence = {record["id"]: record for record in publications_as_facts(session, among(Publication.id, ids))}
    working = select(StepResult.subject_id).where(
        among(StepResult.subject_id, ids), StepResult.step.in_(steps), StepResult.state.in_(UNSETTLED)
    )
    unfinished = set(session.scalars(working))
    for labels in labelled:
        publication = rows.get(labels.id)
        record = publication and evidence.get(publication.label)
        if not publication:
            evaluation.not_imported.append(labels.id)
        elif not record and publication.id in unfinished:
            evaluation.unfinished.append(labels.id)
        else:
            evaluation.scored.append(labels.id)
            evaluation.without_evidence += [] if record else [labels.id]
            score_publication(labels, Extracted(record or {}), evaluation.tally)
    _add_cost(session, evaluation, [rows[id].id for id in evaluation.scored], steps)
    _add_pico(
        session, evaluation, [(labels, rows[labels.id]) for labels in labelled if labels.spans and labels.id in rows]
    )
    return evaluation


def _add_pico(session: Session, evaluation: Evaluation, marked: Sequence[tuple[Labels, Publication]]) -> None:
    """For the publications that `extract_pico` has finished or failed, whatever their evidence."""
    ids = [publication.id for _, publication in marked]
    ended = StepResult.step == ExtractPico.name, StepResult.state.in_([State.DONE, State.FAILED])
    asked = set(session.scalars(select(StepResult.subject_id).where(among(StepResult.subject_id, ids), *ended)))
    found = {publication.id: pico for publication, pico in all_pico(session, among(Publication.id, asked))}
    scored = [(labels, publication) for labels, publication in marked if publication.id in asked]
    for labels, publication in scored:
        score_pico(labels, publication.abstract or "", found.get(publication.id), evaluation.tally)
    names = dict.fromkeys(labels.id for labels, _ in scored)
    if not evaluation.scored:
        evaluation.unfinished = [id for id in evaluation.unfinished if id not in names]
    evaluation.scored = list(dict.fromkeys([*evaluation.scored, *names]))
    _add_cost(session, evaluation, list(asked), [ExtractPico.name])


def _rows(session: Session, labelled: Sequence[Labels]) -> dict[str, Publication]:
    """The publications by each name that labels may give them."""
    names = [labels.id.partition(":")[2] for labels in labelled]
    row_ids = [int(name) for name in names if name.isdecimal() and len(name) < 19]
    named = among_texts(Publication.pmid, names) | among_texts(Publication.doi, names) | among(Publication.id, row_ids)
    wanted, rows = {labels.id for labels in labelled}, {}
    for publication in session.scalars(select(Publication).where(named, ~Publication.hidden)):
        for name in wanted & {f"pmid:{publication.pmid}", f"doi:{publication.doi}", f"row:{publication.id}"}:
            rows[name] = publication
    return rows


def _add_cost(session: Session, evaluation: Evaluation, ids: list[int], steps: list[str]) -> None:
    """Only the calls behind the present answers count, so that an earlier prompt's or model's do not."""
    asked = select(func.unnest(StepResult.questions).label("question"), StepResult.version)
    rows = asked.where(among(StepResult.subject_id, ids), StepResult.step.in_(steps)).distinct().subquery()
    behind = (LlmCall.question_hash == rows.c.question) & (
        LlmCall.version == func.coalesce(rows.c.version, LlmCall.version)
    )
    calls = select(LlmCall.model, func.count(), func.sum(LlmCall.cost_usd)).join(rows, behind)
    for model, count, cost in session.execute(calls.group_by(LlmCall.model).order_by(LlmCall.model)):
        evaluation.models += [] if model in evaluation.models else [model]
        evaluation.calls += count
        evaluation.cost_usd += cost
