"""`pipeline appraise`."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click
from sqlalchemy.orm import Session

from models.publication import Publication
from pipeline.cli.export.appraisal import min_confidence_option
from pipeline.cli.output import say
from pipeline.cli.working import allow_remote_option, ask_consent, collection_option, report, take_up
from pipeline.database import Database, open_database
from pipeline.llm.transport import NO_MODEL
from pipeline.logs import configure_logs
from pipeline.runner.offline import Offline
from pipeline.runner.process import Process
from pipeline.runner.runs import Tally
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from services.appraisal.citation_files import read_citations, with_stored_text
from services.appraisal.find_counter_evidence import FindCounterEvidence
from services.appraisal.reports import report_of, store_report
from services.appraisal.step import WORKFLOW
from services.errors import PipelineError
from services.exports.appraisal import appraisal_in_markdown
from services.lookup import collection_ids, find_publication, remarks
from services.text import decode
from services.workflow.advance import advance
from services.workflow.registry import Entry
from services.workflow.reopen import redo, retry

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("appraise")
@click.argument("names", metavar="[ID]...", nargs=-1)
@collection_option
@click.option("--report", "report_file", type=_FILE, help="A report of your own, as text or Markdown.")
@click.option("--citations", type=_FILE, help="What the report cites: a line each, JSON, or an export such as RIS.")
@click.option("--title", help="The report's title.  [default: its first heading, or the file's name]")
@allow_remote_option
@min_confidence_option
@click.option("--budget", type=click.FloatRange(min=0), metavar="USD", help="The most that this run may spend.")
def command(
    names: tuple[str, ...],
    collection: str | None,
    report_file: Path | None,
    citations: Path | None,
    title: str | None,
    allow_remote: bool,
    min_confidence: float,
    budget: float | None,
) -> None:
    """Run the appraisal workflow on some publications or on a report of your own, and print the results as Markdown.

    It searches for counter-evidence anew each time, and pays only for papers that it has not judged before.

    \b
      pipeline appraise 10.5555/invented.1
      pipeline appraise --report report.md --citations references.ris > protocol.md
    """
    if not (names or collection or report_file):
        raise click.UsageError("Name a publication, a --collection or a --report. `pipeline run appraisal` does all.")
    if (citations or title) and not report_file:
        raise click.UsageError("--citations and --title belong to a --report.")
    if files := [name for name in names if len(name) < 255 and not name.isdecimal() and Path(name).is_file()]:
        raise click.UsageError(f"{files[0]} is a file. Pass --report {files[0]}, or import it and name its papers.")
    configure_logs(quiet=True)
    settings = Settings.load()
    with open_database(settings) as database:
        with database.begin() as session:
            named = [find_publication(session, name) for name in names]
            named += [_hand_in(session, report_file, citations, title)] if report_file else []
            for own in (publication for publication in named if publication.confidential):
                ask_consent(own, f'"{own.title}"', settings, allow_remote)
            ids = [publication.merged_into_id or publication.id for publication in named]
            ids = list(dict.fromkeys(ids + (sorted(collection_ids(session, collection)) if collection else [])))
            advance(session, ids)
        entries = take_up(database, WORKFLOW)
        with database.begin() as session:
            for entry in entries:
                retry(session, entry.name, ids)
            redo(session, FindCounterEvidence.name, ids)
        tally = _work(database, settings, entries, Scope(ids), budget)
        with database() as session:
            for id in ids:
                _print(session, session.get_one(Publication, id), min_confidence)
        # The Markdown is the result, so the run's figures must not end up in its file.
        with redirect_stdout(sys.stderr):
            report(database, entries, tally, ids)


def _work(
    database: Database, settings: Settings, entries: Sequence[Entry], scope: Scope, budget: float | None
) -> Tally:
    """With no model, the rows that need one stay pending, for `batch export`."""
    if settings.has_model:
        return Process(database, settings, [WORKFLOW], scope=scope, budget=budget).run()
    offline = Offline(database, settings)
    if list(offline.walk(entries, scope)):
        offline.tally.stopped_because = NO_MODEL
    return offline.tally


def _hand_in(session: Session, path: Path, citations: Path | None, title: str | None) -> Publication:
    cited = [with_stored_text(session, citation) for citation in read_citations(citations)] if citations else []
    try:
        own = store_report(session, report_of(decode(path.read_bytes()), title, cited, untitled=path.name))
    except PipelineError as error:
        raise PipelineError(f"{path}: {error}") from None
    with_findings = sum(citation.has_findings for citation in cited)
    say(f"{path} is {own.label}. Citations: {len(cited):,}; with an abstract or passage: {with_findings:,}.", err=True)
    return own


def _print(session: Session, publication: Publication, min_confidence: float) -> None:
    if text := appraisal_in_markdown(session, publication, min_confidence):
        say(text)
    else:
        cause = "" if publication.confidential else " ".join(remarks(publication))
        say(f"{publication.label} has no appraisal. {cause}".rstrip(), err=True)
