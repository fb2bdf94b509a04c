"""PICO and counterfactual analysis of one document from Python, with no database.

The prompts, checks, re-ask and retries are those of the `appraisal` workflow. Nothing is cached: each call is paid for.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from models.publication import Publication
from pipeline.llm.transport import require_model
from pipeline.runner.alone import ask_alone
from pipeline.settings import Settings, is_loopback
from services.appraisal.analyze_counterfactuals import AnalyzeCounterfactuals
from services.appraisal.citations import Citation, citation_of
from services.appraisal.counterfactual import Analysis
from services.appraisal.extract_pico import ExtractPico
from services.appraisal.pico import Pico
from services.appraisal.reports import report_of, sections_of
from services.appraisal.research_protocol import research_protocol
from services.appraisal.step import ReadingStep
from services.errors import PipelineError

__all__ = [
    "Analysis",
    "Citation",
    "Pico",
    "PipelineError",
    "Settings",
    "analyze_counterfactuals",
    "extract_pico",
    "research_protocol",
]


def extract_pico(
    abstract: str | None = None,
    *,
    title: str = "",
    full_text: str | None = None,
    budget: float = 1.0,
    allow_remote: bool = False,
    include_flagged: bool = False,
    max_characters: int | None = None,
    settings: Settings | None = None,
) -> Pico:
    """The population, intervention, comparison and outcome of a paper, each with a verified quote.

    `full_text` is plain text or Markdown. `budget` is the most USD that this call may spend, its re-ask included.
    The text goes to a model on another machine only with `allow_remote`. Raises PipelineError if no answer is usable.
    """
    paper = Publication(title=title, abstract=abstract, full_text=sections_of(full_text or ""))
    if not (paper.full_text or (abstract or "").strip()):
        raise PipelineError("The paper has no text. Give its abstract or its full_text.")
    pico: Pico = _ask(ExtractPico, paper, budget, allow_remote, max_characters, settings)
    return pico if include_flagged else pico.without_flagged()


def analyze_counterfactuals(
    text: str,
    *,
    title: str | None = None,
    citations: Iterable[Citation | Mapping[str, Any] | str] = (),
    budget: float = 1.0,
    allow_remote: bool = False,
    include_flagged: bool = False,
    max_characters: int | None = None,
    settings: Settings | None = None,
) -> Analysis:
    """The main claims of a paper or report, and the questions and PubMed queries that would test them.

    `text` is plain text or Markdown. The other arguments, and the errors, are those of `extract_pico`.
    """
    given = [citations] if isinstance(citations, str | Mapping | Citation) else citations
    report = report_of(text, title, [citation_of(cited, number) for number, cited in enumerate(given, 1)])
    analysis: Analysis = _ask(AnalyzeCounterfactuals, report, budget, allow_remote, max_characters, settings)
    return analysis if include_flagged else analysis.without_flagged()


def _ask(
    kind: type[ReadingStep[Any]],
    document: Publication,
    budget: float,
    allow_remote: bool,
    max_characters: int | None,
    settings: Settings | None,
) -> Any:
    settings = settings or Settings.load()
    require_model(settings)
    if not (allow_remote or is_loopback(settings.model_host)):
        raise PipelineError(f"The text would go to {settings.model_host}. Pass allow_remote=True; nothing was sent.")
    option = "max_characters"
    step = kind(None if max_characters is None else {option: kind.clean_option(option, str(max_characters))})
    return ask_alone(step, step.question(document), settings, budget).check.findings
