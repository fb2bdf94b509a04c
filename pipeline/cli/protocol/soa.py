"""`pipeline protocol soa`."""

from collections.abc import Iterator
from pathlib import Path

import click

from services.errors import PipelineError
from services.protocols.citation import page_ranges
from services.protocols.pdf.document import Pdf, open_pdf
from services.protocols.soa.footnotes import markers_in
from services.protocols.soa.pictures import check_pictures
from services.protocols.soa.reader import read_schedule
from services.protocols.soa.schedule import Schedule


@click.command("soa")
@click.argument("path", metavar="PDF", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--pictures",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each page of the schedule to this folder, with the cells that were found drawn on it.",
)
def command(path: Path, pictures: Path | None) -> None:
    """Print a protocol's Schedule of Activities as JSON. Needs no model, key or database.

    Example: pipeline protocol soa protocol.pdf --pictures check > soa.json
    """
    with open_pdf(path) as pdf:
        schedule = read_schedule(pdf)
        click.echo(schedule.model_dump_json(indent=1).encode())
        for remark in _remarks(schedule):
            click.echo(remark, err=True)
        if pictures:
            _save_pictures(pdf, schedule, pictures)
    if not schedule.tables:
        if schedule.unread_pages:
            raise PipelineError(
                f"No schedule in the text of {path}. "
                "`pipeline protocol extract` sends the unread pages to a vision model."
            )
        raise PipelineError(f"No schedule in {path}: no table sets procedures against visits. Is it the full protocol?")


def _remarks(schedule: Schedule) -> Iterator[str]:
    for table in schedule.tables:
        yield (
            f"{table.title or 'Untitled table'} ({page_ranges(table.pages)}): "
            f"{len(table.procedures)} × {len(table.visits)} procedures by visits, {len(table.cells)} marked."
        )
        if doubtful := [cell.place.page for cell in table.cells if cell.doubt]:
            yield f"  Doubtful cells: {len(doubtful)} ({page_ranges(doubtful)})."
        if missing := markers_in(table) - {footnote.marker for footnote in table.footnotes}:
            yield f"  Footnotes with no text found: {', '.join(sorted(missing))}."
        if table.redactions:
            yield f"  Black boxes hide parts of it ({page_ranges(place.page for place in table.redactions)})."
        for conflict in table.conflicts:
            first, later = conflict.first, conflict.later
            yield f'  "{first.label}" on page {first.place.page} is "{later.label}" on page {later.place.page}.'
    for table in schedule.reprints:
        yield f"Left out, as a reprint in a summary of changes: {table.title} ({page_ranges(table.pages)})."
    if schedule.struck_pages:
        yield f"Left out, as struck-out text: words on {page_ranges(place.page for place in schedule.struck_pages)}."
    if schedule.unread_pages:
        yield f"Unread, and may hold a schedule: {page_ranges(place.page for place in schedule.unread_pages)}."


def _save_pictures(pdf: Pdf, schedule: Schedule, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, picture in check_pictures(pdf, schedule):
            picture.save(folder / f"page-{number}.png")
    except OSError as error:
        raise PipelineError(f"Cannot write pictures to {folder}: {error.strerror}.") from error
