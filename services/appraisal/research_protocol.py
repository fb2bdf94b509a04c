"""A counterfactual analysis as a plan of research, in Markdown."""

import re
from collections.abc import Iterator, Sequence

from services.appraisal.counter_evidence import Counterfactuals, Search
from services.appraisal.counterfactual import LEVELS, Analysis, Claim, ResearchQuestion
from services.appraisal.shapes import Quoted

RETRACTED = "**This paper is retracted.**"
_GUIDANCE = """## How to search

1. Take the questions in order. Paste each query into PubMed; use the broad one if that finds too little.
2. Weigh systematic reviews and randomized trials first, and look in trial registries for results never published.
3. Do not count another report of the same trial, or a retracted paper, as independent evidence.
4. Record where you searched and what you found, even nothing. Finding nothing does not confirm a claim."""
_MARKUP = re.compile(r"[\\`*_]|<(?=[A-Za-z/!?])|(?<=\])[(:]|^[#>+-]")


def research_protocol(found: Analysis | Counterfactuals, remarks: Sequence[str] = ()) -> str:
    """The claims with any evidence found, then the questions by priority with their searches."""
    analysis, search = (found, None) if isinstance(found, Analysis) else (found.analysis, found.search)
    blocks = [f"# Research protocol: {_plain(analysis.document_title)}", *remarks]
    blocks.append(f"Made on {analysis.created_at:%Y-%m-%d} from {_plain(str(analysis.read))}.")
    blocks.append(f"**Confidence in its claims: {analysis.confidence_level}.** {_plain(analysis.overall_assessment)}")
    blocks.append("## Claims")
    for claim in analysis.main_claims:
        blocks += [f"### Claim {claim.number}: {_plain(claim.text)}", *_basis(claim)]
        blocks += _evidence(search, claim) if search and not claim.flagged else []
    if analysis.flagged_left_out:
        blocks.append(f"Flagged claims left out, with their questions: {analysis.flagged_left_out}.")
    elif not analysis.main_claims:
        blocks.append("None was found.")
    if analysis.main_claims and not search:
        blocks.append("No search for evidence against them has been made.")

    numbered = list(enumerate(analysis.counterfactual_questions, 1))
    for level in LEVELS:
        if questions := [_question(number, asked) for number, asked in numbered if asked.priority == level]:
            blocks += [f"## {level.capitalize()}-priority questions", *questions]
    return "\n\n".join([*blocks, _GUIDANCE] if numbered else blocks) + "\n"


def _evidence(search: Search, claim: Claim) -> Iterator[str]:
    yield search.conclusion(claim)
    for paper, judgement in search.findings_on(claim):
        marks = "".join(f", {mark}" for mark in paper.marks)
        source = ", ".join(str(part) for part in (paper.label, paper.year) if part)
        lines = [f"**{judgement.stance.capitalize()}{marks}:** {_plain(paper.title)} ({_plain(source)})."]
        lines += [_plain(judgement.reason)] if judgement.reason else []
        yield "- " + "\n  ".join([*lines, *_basis(judgement)])


def _basis(statement: Quoted) -> Iterator[str]:
    if statement.flagged:
        yield f"**Flagged.** {_plain(' '.join(statement.problems))}"
    if statement.quote:
        yield f"> {_plain(statement.quote.text)}"


def _question(number: int, asked: ResearchQuestion) -> str:
    lines = [
        f"### Question {number}: {_plain(asked.question)}\n",
        f"- Tests claim {asked.claim_number}. {_plain(asked.reasoning)}",
        f"- Query: `{asked.query}`",
        f"- Broad query: `{asked.broad_query}`",
    ]
    return "\n".join(lines)


def _plain(text: str) -> str:
    """Text from a paper or a model must not become a heading, a link or HTML."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
