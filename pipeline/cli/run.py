"""`pipeline run`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from pipeline.cli.dry_run import print_estimates
from pipeline.cli.output import json_option, say
from pipeline.cli.working import collection_option, ids_in, limit_option, report, take_up, target_argument
from pipeline.database import Database, open_database
from pipeline.llm.request import Template
from pipeline.logs import configure_logs
from pipeline.runner.estimate import estimate
from pipeline.runner.process import Process
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from services.workflow.registry import Entry, Registry
from services.workflow.reopen import refresh, stale_ids

if TYPE_CHECKING:
    from services.sources.importing import Imported


@click.command("run")
@target_argument
@click.option(
    "--input",
    "inputs",
    metavar="FILE",
    multiple=True,
    type=click.Path(exists=True, allow_dash=True),
    help="Import this file or folder first, and keep the run to its publications.",
)
@collection_option
@limit_option
@click.option("--concurrency", type=click.IntRange(1, 5_000), metavar="N", help="Calls in flight.  [default: 50]")
@click.option("--stale", is_flag=True, help="Also ask again where the prompt, schema or model has changed.")
@click.option("--batch", "mode", flag_value="batch", help="Use the Batch API: half price, and up to a day a step.")
@click.option("--flex", "mode", flag_value="flex", help="Use the flex tier: half price, and slower calls.")
@click.option("--dry-run", is_flag=True, help="Price the run, and call no model.")
@click.option("--budget", type=click.FloatRange(min=0), metavar="USD", help="The most that this run may spend.")
@json_option
def command(
    target: str,
    inputs: tuple[str, ...],
    collection: str | None,
    limit: int | None,
    concurrency: int | None,
    stale: bool,
    mode: str | None,
    dry_run: bool,
    budget: float | None,
    as_json: bool,
) -> None:
    """Run a step or a workflow until its rows have settled. Running it again buys nothing twice.

    \b
      pipeline run publications --input pubmed.xml
      pipeline run classify_publications --limit 1000
    """
    configure_logs()
    settings = Settings.load()
    settings = settings.model_copy(update={"concurrency": concurrency or settings.concurrency})
    with open_database(settings) as database:
        entries = take_up(database, target)
        imported = _import(database, inputs, collection, as_json) if inputs else None
        ids = imported.publication_ids if imported else ids_in(database, collection)
        scope = Scope(ids, limit)
        if dry_run:
            with database() as session:
                # A new answer reruns the steps that follow, at the next run, so they are part of its price.
                priced = Registry.load(session).with_later(entries) if stale else entries
                estimates = estimate(session, settings, priced, scope, stale=entries if stale else [])
            print_estimates(estimates, stale=stale, as_json=as_json)
            return
        if stale:
            _reopen_stale(database, settings, entries, scope, ids)
        tally = Process(database, settings, [target], scope=scope, budget=budget, mode=mode).run()
        report(database, entries, tally, ids, as_json=as_json, imported=imported.counts() if imported else None)
    if imported and imported.problems:
        raise click.exceptions.Exit(1)


def _reopen_stale(
    database: Database, settings: Settings, entries: Sequence[Entry], scope: Scope, ids: Sequence[int] | None
) -> None:
    versions = {e.name: Template.of(e, settings).version for e in entries if e.asks_model and e.settings.enabled}
    with database.begin() as session:
        chosen = scope.admit(stale_ids(session, versions, ids))
        for step, version in reversed(versions.items()):
            refresh(session, step, version, chosen)


def _import(database: Database, paths: Sequence[str], collection: str | None, as_json: bool) -> "Imported":
    # The readers are many, and a run without --input has no use for them.
    from pipeline.cli.import_ import import_with_bar, print_problems

    imported = import_with_bar(database, paths, collection)
    print_problems(imported)
    if not as_json:
        say(imported.summary())
    return imported
