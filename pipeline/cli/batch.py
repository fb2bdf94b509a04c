"""`pipeline batch`."""

from typing import BinaryIO, TextIO

import click
from sqlalchemy import select

from models.batch import Batch, BatchState
from pipeline.cli.out_file import output_option
from pipeline.cli.output import json_option, print_table, say
from pipeline.cli.working import collection_option, ids_in, limit_option, report, take_up, target_argument
from pipeline.database import open_database
from pipeline.llm.batch_file import request_line
from pipeline.logs import configure_logs
from pipeline.runner.batch_collect import MISSING
from pipeline.runner.batch_files import import_answers
from pipeline.runner.batch_submit import release_batch
from pipeline.runner.offline import Offline
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from services.errors import PipelineError
from services.workflow.explain import hold_ups


@click.group("batch")
def command() -> None:
    """Exchange requests and answers as files in OpenAI's Batch format, and follow those of `run --batch`."""
    configure_logs(quiet=True)


@command.command("export")
@target_argument
@output_option
@collection_option
@limit_option
def export(target: str, output: BinaryIO, collection: str | None, limit: int | None) -> None:
    """Write the requests that pending rows need now, re-asks included. It calls no model.

    The rows stay pending, so stop any worker that would answer them meanwhile.
    """
    settings = Settings.load()
    with open_database(settings) as database:
        entries, ids, count = take_up(database, target), ids_in(database, collection), 0
        for request in Offline(database, settings).walk(entries, Scope(ids, limit)):
            output.write(request_line(request))
            count += 1
        with database() as session:
            held = [] if count else hold_ups(session, entries, Scope(ids).condition)
    say("\n".join([f"Requests written: {count:,}.", *held]), err=True)


@command.command("import")
@click.argument("file", type=click.File(encoding="utf-8-sig"))
@json_option
def import_(file: TextIO, as_json: bool) -> None:
    """Take in answers, through the same checks as live ones. Importing a file again changes nothing."""
    settings = Settings.load()
    with open_database(settings) as database:
        try:
            imported = import_answers(database, settings, file)
        except UnicodeDecodeError:
            raise PipelineError(f"{file.name} is not UTF-8 text. Save it as that and import it again.") from None
        if not imported.read:
            raise PipelineError(f"{file.name} is empty. Give the file of answers to `pipeline batch export`.")
        for number, problem in imported.rejected[:20]:
            say(f"{file.name}, line {number}: {problem}.", err=True)
        if imported.errors:
            say(f"Lines that hold an error, whose rows stay pending: {imported.errors:,}.", err=True)
        if imported.open_requests:
            say(f"Requests still open, re-asks included: {imported.open_requests:,}. Export again for them.", err=True)
        figures = {"read": imported.read, "rejected": len(imported.rejected), "errors": imported.errors}
        report(
            database, imported.entries, imported.tally, None, as_json=as_json, open=imported.open_requests, **figures
        )
    if imported.rejected or imported.errors:
        raise click.exceptions.Exit(1)


@command.command("list")
def list_() -> None:
    """List the batches that are still open."""
    with open_database() as database, database() as session:
        batches = session.scalars(select(Batch).where(Batch.state != BatchState.CLOSED).order_by(Batch.id)).all()
    print_table(
        ["id", "step", "requests", "USD at most", "state", "id at the server", "since"],
        (
            [b.id, b.step, b.requests, b.reserved_usd, b.remote_status or b.state, b.remote_id, f"{b.created_at:%F %R}"]
            for b in batches
        ),
    )


@command.command("abandon")
@click.argument("id", type=click.IntRange(1, 2**62))
def abandon(id: int) -> None:
    """Give up a batch that the server no longer knows, as after a change of key. Its rows are bought again."""
    with open_database() as database, database.begin() as session:
        batch = session.get(Batch, id, with_for_update=True)
        if batch is None or batch.state is BatchState.CLOSED:
            raise PipelineError(f"No open batch has the id {id}. `pipeline batch list` lists them.")
        if batch.remote_status != MISSING:
            raise PipelineError(
                f"Batch {id} is not missing, and its answers are paid for. `pipeline run {batch.step} --batch` "
                "collects it. To end it early, cancel it at the server first."
            )
        release_batch(session, id, BatchState.CLOSED)
    say(f"The rows of batch {id} are pending again.")
