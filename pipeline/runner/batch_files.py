"""Answers that come from a file in OpenAI's Batch format. They pass the same checks as live ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from models.llm_call import Outcome
from pipeline.database import Database
from pipeline.llm.batch_file import read_answer_line
from pipeline.llm.call import Call
from pipeline.llm.request import templates
from pipeline.runner.call_log import log_calls
from pipeline.runner.offline import Offline
from pipeline.runner.runs import Tally, save_run, start_run
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from services.workflow.registry import Entry, Registry

_PAGE = 500


@dataclass
class Imported:
    tally: Tally
    # The steps that were answered and those that follow them.
    entries: list[Entry] = field(default_factory=list)
    read: int = 0
    # Lines that report the server's or the account's fault. Their rows stay pending.
    errors: int = 0
    # Requests that the answered steps still need: re-asks, and those that had no answer in the file.
    open_requests: int = 0
    # Each unreadable line's number and what is wrong with it.
    rejected: list[tuple[int, str]] = field(default_factory=list)


def import_answers(database: Database, settings: Settings, lines: Iterable[str]) -> Imported:
    """Logs every answer first, and then settles the rows that they complete and the free steps that follow."""
    with database.begin() as session:
        registry, run_id = Registry.load(session), start_run(session, "batch import")
    offline = Offline(database, settings)
    imported, answered = Imported(offline.tally), set[str]()
    models = {name: template.model for name, template in templates(registry, settings).items()}
    for calls in _read_pages(lines, models, settings, imported):
        with database.begin() as session:
            count, cost = log_calls(session, run_id, calls)
        offline.tally.calls += count
        offline.tally.cost_usd += cost
        answered.update(call.step for call in calls)

    imported.entries = registry.with_later([registry[name] for name in answered])
    for entry in imported.entries:
        if entry.name in answered:
            imported.open_requests += sum(1 for _ in offline.walk([entry], Scope()))
        else:
            list(offline.walk([entry], Scope(offline.settled)))
    with database.begin() as session:
        save_run(session, run_id, offline.tally.columns(), ended=True)
    return imported


def _read_pages(
    lines: Iterable[str], models: dict[str, str], settings: Settings, into: Imported
) -> Iterator[list[Call]]:
    page: list[Call] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        into.read += 1
        try:
            page.append(read_answer_line(line, models, settings))
        except ValueError as error:
            into.rejected.append((number, str(error)))
            continue
        into.errors += page[-1].outcome is Outcome.ERROR
        if len(page) == _PAGE:
            yield page
            page = []
    yield page
