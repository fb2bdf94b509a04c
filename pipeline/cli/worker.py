"""`pipeline worker`."""

from functools import partial

import click
import structlog

from pipeline.cli.working import complete_target, take_up
from pipeline.database import Database, open_database
from pipeline.llm.transport import require_model
from pipeline.logs import configure_logs
from pipeline.runner.process import Process
from pipeline.settings import Settings
from services.errors import PipelineError
from services.workflow.builtin import DEFAULT_WORKFLOW

log = structlog.get_logger()


@click.command("worker")
@click.argument("targets", metavar="[WORKFLOW]...", nargs=-1, shell_complete=complete_target)
@click.option("--concurrency", type=click.IntRange(1, 5_000), metavar="N", help="Calls in flight.  [default: 50]")
def command(targets: tuple[str, ...], concurrency: int | None) -> None:
    """Work on pending rows until stopped; on those of `publications` unless told otherwise.

    Any number of workers can share a database. SIGTERM or Ctrl-C ends one within 25 seconds.
    """
    configure_logs(quiet=False)
    settings = Settings.load()
    settings = settings.model_copy(update={"concurrency": concurrency or settings.concurrency})
    require_model(settings)
    with open_database(settings) as database:
        for target in targets:
            take_up(database, target)
        process = Process(database, settings, targets or [DEFAULT_WORKFLOW], forever=True)
        fetch = partial(_fetch_current, database, settings)
        try:
            process.queue.schedule("fetch_current", settings.fetch_schedule, fetch)
        except ValueError:
            raise PipelineError("PIPELINE_FETCH_SCHEDULE names no time. Write it as `17 3 * * *`.") from None
        process.run()


def _fetch_current(database: Database, settings: Settings) -> None:
    from pipeline.literature import open_clients
    from services.sources.fetching.searches import fetch_kept_current

    with open_clients(settings) as clients:
        for search, fetched in fetch_kept_current(database, clients):
            log.info("fetched", search=search.query, problems=fetched.imported.problems, **fetched.imported.counts())
