"""`pipeline worker`."""

import click

from pipeline.cli.working import take_up
from pipeline.database import open_database
from pipeline.llm.transport import require_model
from pipeline.logs import configure_logs
from pipeline.runner.process import Process
from pipeline.settings import Settings
from services.workflow.builtin import DEFAULT_WORKFLOW


@click.command("worker")
@click.argument("targets", metavar="[WORKFLOW]...", nargs=-1)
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
        Process(database, settings, targets or [DEFAULT_WORKFLOW], forever=True).run()
