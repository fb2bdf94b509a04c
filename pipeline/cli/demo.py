"""`pipeline demo`."""

import shutil
import textwrap
from itertools import groupby

import click
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from models.evidence import Evidence
from models.publication import Publication
from models.step_result import State, StepResult
from models.study import ArmKind, PublicationIntervention
from models.trial_report import TrialLink
from pipeline.database import open_database
from pipeline.demo import demo_settings, run_demo
from pipeline.logs import configure_logs
from pipeline.settings import Settings
from services.appraisal.results import all_counterfactuals, all_pico
from services.checks.facts import PublicationFacts
from services.checks.publication import check_publication
from services.exports.facts import FACT_TABLES, Json, publications_as_facts
from services.exports.wording import figures_of, what_of, who_of
from services.publications.evidence_rows import TABLES
from services.workflow.registry import Registry

_FILLED: tuple[type[Evidence], ...] = (TrialLink, PublicationIntervention, *TABLES)
_WIDEST = 120
_MARKS = {"verified": click.style("✓", fg="green"), "flagged": click.style("✗", fg="red")}

_OPENING = (
    "These abstracts are invented, and so are their drugs and results. A model answered the real prompts once, and its"
    " answers are replayed, so no key is needed. The steps, checks and tables are the real ones."
)
_CLOSING = """\
  Set OPENAI_API_KEY (or OPENAI_BASE_URL, for a model of your own), and run:

    pipeline run publications --input pubmed.xml
    pipeline export evidence -o evidence.csv"""


@click.command("demo")
def command() -> None:
    """Run the real workflows on invented abstracts, with no key, in a database of its own."""
    configure_logs(quiet=True)
    click.echo(_wrapped(_OPENING))
    settings = Settings.load()
    tally = run_demo(settings)
    with open_database(demo_settings(settings)) as database, database() as session:
        publications = list(publications_as_facts(session))
        for publication in publications:
            _print_evidence(publication)
        _print_excluded(session)
        _print_mistakes(publications[0])
        extracting = {entry.name for entry in Registry.load(session).select("publications")}
        _print_totals(session, publications, steps=len(tally.counts.keys() & extracting))
        _print_appraisal(session)
    _print_heading("Your own papers")
    click.echo(_CLOSING)

    faults = [f"{row.label} failed in {row.step}. {row.failure}" for row in tally.failures]
    if faults := [*faults, *filter(None, [tally.stopped_because])]:
        raise click.ClickException("\n".join(faults))


def _print_evidence(publication: Json) -> None:
    design, facts = publication["design"], _facts_of(publication)
    labels = {"phase": "phase {}", "participants": "{:,} patients", "data_cutoff": "data cutoff {}"}
    about = [*publication["registry_ids"], *(label.format(design[k]) for k, label in labels.items() if k in design)]
    # A trial's only arm is named once.
    if len(own := [arm["name"] for arm in publication["arms"] if arm["kind"] != ArmKind.HISTORICAL_CONTROL]) == 1:
        about += own
        facts = [{key: value for key, value in fact.items() if (key, value) != ("arm", *own)} for fact in facts]
    _print_heading(publication["title"])
    click.secho(_wrapped(" · ".join(about)), dim=True)
    _print_facts(facts)
    for remark in dict.fromkeys(remark for fact in facts for remark in (*fact["problems"], *fact["notes"])):
        click.secho(_wrapped(f"Note: {remark}", "    "), fg="yellow")


def _print_facts(facts: list[Json]) -> None:
    """A row a fact. What it measures is not repeated on the rows below."""
    widths = [max(len(words_of(fact)) for fact in facts) for words_of in (what_of, figures_of)]
    for what, alike in groupby(facts, what_of):
        for index, fact in enumerate(alike):
            cells = ("" if index else what).ljust(widths[0]), figures_of(fact).ljust(widths[1]), who_of(fact)
            click.echo(f"  {_MARKS[fact['verdict']]} {'  '.join(cells)}")


def _print_excluded(session: Session) -> None:
    excluded = (
        select(Publication.id, Publication.title, StepResult.reason)
        .join(StepResult, StepResult.subject_id == Publication.id)
        .where(StepResult.state == State.EXCLUDED, ~Publication.llm_data_processed)
        .distinct()
        .order_by(Publication.id)
    )
    for _, title, reason in session.execute(excluded):
        _print_heading(title)
        click.secho(_wrapped(f"Left out: {reason}."), dim=True)


def _print_mistakes(publication: Json) -> None:
    """Spoils a verified result in three ways that models do, and shows what the checks say."""
    median, ratio = publication["measurements"][0], publication["comparisons"][0]
    _print_heading("What the checks catch")
    click.echo(_wrapped("Each fact keeps its quote, and code reads that against the abstract. The first one's is:"))
    click.secho(_wrapped(f"“{median['quote']}”", "    "), dim=True)
    click.echo("Had the model changed a digit, mixed up the arms or turned the ratio round:")
    mistakes = (
        ("measurements", median | {"value": median["value"] + 1}),
        ("measurements", median | {"arm": ratio["versus"]}),
        ("comparisons", ratio | {"arm": ratio["versus"], "versus": ratio["arm"]}),
    )
    for kind, wrong in mistakes:
        claims = PublicationFacts.model_validate(publication | {kind: [wrong, *publication[kind][1:]]})
        check = next(check for check in check_publication(claims).facts if check.kind == kind)
        _print_facts([wrong | {"verdict": check.verdict}])
        click.secho(_wrapped(" ".join(check.problems), "    "), fg="yellow")


def _print_totals(session: Session, publications: list[Json], steps: int) -> None:
    verdicts = [fact["verdict"] for publication in publications for fact in _facts_of(publication)]
    _print_heading(f"{steps} steps gave {len(verdicts)} facts, of which code verified {verdicts.count('verified')}")
    for model in _FILLED:
        click.echo(f"  {session.scalar(select(func.count()).select_from(model)):3} rows in {model.__tablename__}")


def _print_appraisal(session: Session) -> None:
    """The first paper's PICO, and its main claim with what the other papers say of it."""
    publication, pico = next(all_pico(session))
    _print_heading(f"PICO and counterfactual checking: pipeline appraise {publication.doi}")
    rows = [(name.capitalize(), f"{part.text} ({part.confidence:.1f})") for name, part in pico.components.items()]
    for _, found in all_counterfactuals(session, Publication.id == publication.id):
        claim = found.analysis.main_claims[0]
        rows += [("Main claim", claim.text), ("Question", found.analysis.questions_on(claim)[0].question)]
        for paper, judgement in found.search.findings_on(claim) if found.search else ():
            rows.append(
                (judgement.stance.capitalize(), f"{judgement.reason} ({'; '.join([paper.label, *paper.marks])})")
            )
    for name, text in rows:
        click.echo(f"  {name:14}{_wrapped(text, ' ' * 16).lstrip()}")


def _facts_of(publication: Json) -> list[Json]:
    facts = (fact for kind in FACT_TABLES for fact in publication[kind])
    return sorted(facts, key=lambda fact: fact.get("quote_start", 0))


def _print_heading(text: str) -> None:
    click.secho(f"\n{_wrapped(text)}", bold=True)


def _wrapped(text: str, indent: str = "") -> str:
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    return textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
