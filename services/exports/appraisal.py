"""The PICO and counterfactual exports: which results they hold, and their layout."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

from sqlalchemy.orm import Session

from models.publication import Publication
from services.appraisal.counter_evidence import Counterfactuals
from services.appraisal.counterfactual import Claim, Level
from services.appraisal.pico import COMPONENTS, MIN_CONFIDENCE, Pico
from services.appraisal.research_protocol import RETRACTED, research_protocol
from services.appraisal.results import counterfactuals_of, pico_of
from services.appraisal.shapes import Quoted

Json = dict[str, Any]

_DOCUMENT = ("document_id", "document_title", "pmid", "doi")
PICO_COLUMNS = (
    *(*_DOCUMENT, "study_type", "sample_size", *COMPONENTS),
    *(*(f"{name}_confidence" for name in COMPONENTS), "extraction_confidence", "created_at"),
    *(f"{name}_quote" for name in (*COMPONENTS, "sample_size")),
    *("text_source", "sections_read", "sections_left_out", "problems", "retracted"),
)
COUNTERFACTUAL_COLUMNS = (
    *(*_DOCUMENT, "priority", "question", "reasoning", "claim_number", "target_claim", "claim_quote"),
    *("search_keywords", "query", "broad_query", "search_result", "contradicts", "qualifies", "supports"),
    *("confidence_level", "overall_assessment", "created_at", "problems", "retracted"),
)


@dataclass
class Selection:
    """Leaves out what should not be relied on or passed on, unless it is asked for, and counts it."""

    flagged: bool = False
    retracted: bool = False
    reports: bool = False
    min_confidence: float = MIN_CONFIDENCE
    priorities: tuple[Level, ...] = ()
    kept: int = 0
    # By what they are and how to get them.
    left_out: Counter[str] = field(default_factory=Counter)

    def of_pico(self, found: Iterable[tuple[Publication, Pico]]) -> Iterator[tuple[Publication, Pico]]:
        for publication, pico in found:
            if not self._admits(publication):
                continue
            if pico.confidence < self.min_confidence:
                self.left_out[f"Extractions with a confidence under {self.min_confidence:g} (--min-confidence)"] += 1
                continue
            self.kept += 1
            self._count_flagged([*pico.components.values(), *filter(None, [pico.sample_size])])
            yield publication, pico if self.flagged else pico.without_flagged()

    def of_counterfactuals(
        self, found: Iterable[tuple[Publication, Counterfactuals]]
    ) -> Iterator[tuple[Publication, Counterfactuals]]:
        for publication, whole in found:
            if not self._admits(publication):
                continue
            self.kept += 1
            candidates = whole.search.candidates if whole.search else []
            self._count_flagged([*whole.analysis.main_claims, *(j for paper in candidates for j in paper.judgements)])
            shown = whole if self.flagged else whole.without_flagged()
            if self.priorities:
                questions = shown.analysis.counterfactual_questions
                shown.analysis.counterfactual_questions = [q for q in questions if q.priority in self.priorities]
            yield publication, shown

    def _admits(self, publication: Publication) -> bool:
        if publication.retracted and not self.retracted:
            self.left_out["Retracted publications (--include-retracted)"] += 1
        elif publication.confidential and not self.reports:
            self.left_out["Your own reports (--include-reports)"] += 1
        else:
            return True
        return False

    def _count_flagged(self, parts: Iterable[Quoted]) -> None:
        if not self.flagged and (count := sum(part.flagged for part in parts)):
            self.left_out["Flagged statements (--include-flagged)"] += count


def appraisal_in_markdown(session: Session, publication: Publication, min_confidence: float) -> str:
    """One publication's PICO and research protocol, or nothing if it has neither."""
    notes = [RETRACTED] if publication.retracted else []
    pico, found = pico_of(session, publication.id), counterfactuals_of(session, publication.id)
    if pico and pico.confidence < min_confidence:
        notes.append(f"Its PICO is left out: the confidence is {pico.confidence:.2f} (--min-confidence).")
    elif pico:
        notes.append(indent(pico.without_flagged().summary(), "    "))
    if found:
        return research_protocol(found.without_flagged(), notes)
    return "\n\n".join([f"# PICO of {publication.label}", *notes]) + "\n" if pico else ""


def pico_row(publication: Publication, pico: Pico) -> Json:
    row = _document(publication) | {"study_type": pico.study_type}
    row["sample_size"] = str(pico.sample_size) if pico.sample_size else None
    for name, part in pico.components.items():
        row |= {name: part.text, f"{name}_confidence": part.confidence, f"{name}_quote": _quote(part)}
    return row | {
        "sample_size_quote": _quote(pico.sample_size),
        "extraction_confidence": pico.confidence,
        "created_at": f"{pico.created_at:%FT%TZ}",
        "text_source": pico.read.source,
        "sections_read": pico.read.sections,
        "sections_left_out": pico.read.left_out,
        "problems": pico.problems,
    }


def counterfactual_record(publication: Publication, found: Counterfactuals) -> Json:
    analysis = found.analysis
    record = _document(publication) | analysis.model_dump(mode="json")
    for question, fields in zip(analysis.counterfactual_questions, record["counterfactual_questions"], strict=True):
        fields |= {"query": question.query, "broad_query": question.broad_query}
    for claim, fields in zip(analysis.main_claims, record["main_claims"], strict=True):
        fields["search_result"] = _conclusion(found, claim)
    return record | {"search": found.search.model_dump(mode="json") if found.search else None}


def question_rows(publication: Publication, found: Counterfactuals) -> Iterator[Json]:
    """A row a question, with what was found on its claim."""
    analysis = found.analysis
    claims = {claim.number: claim for claim in analysis.main_claims}
    whole = _document(publication) | analysis.model_dump(
        mode="json", include={"confidence_level", "overall_assessment", "created_at"}
    )
    for asked in analysis.counterfactual_questions:
        claim = claims[asked.claim_number]
        row: Json = whole | dict(asked) | {"search_keywords": asked.keywords, "query": asked.query}
        row |= {"broad_query": asked.broad_query, "claim_quote": _quote(claim), "problems": claim.problems}
        for paper, judgement in found.search.findings_on(claim) if found.search else ():
            marks = "".join(f" [{mark}]" for mark in (*paper.marks, *(["flagged"] if judgement.flagged else [])))
            quote = f' "{judgement.quote.text}"' if judgement.quote else ""
            row.setdefault(judgement.stance, []).append(f"{paper.label}{marks}{quote}")
        yield row | {"search_result": _conclusion(found, claim)}


def _conclusion(found: Counterfactuals, claim: Claim) -> str:
    return found.search.conclusion(claim) if found.search and not claim.flagged else "Not searched."


def _document(publication: Publication) -> Json:
    known = {name: getattr(publication, name) for name in ("pmid", "doi", "retracted")}
    return {"document_id": publication.label, "document_title": publication.title, **known}


def _quote(statement: Quoted | None) -> str | None:
    return statement.quote.text if statement and statement.quote else None
