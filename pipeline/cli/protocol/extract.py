"""`pipeline protocol extract`."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from models.protocol import Protocol
from pipeline.cli.dry_run import print_estimates
from pipeline.cli.output import print_table, say
from pipeline.cli.working import allow_remote_option, ask_consent, take_up
from pipeline.database import Database, open_database
from pipeline.logs import configure_logs
from pipeline.runner.estimate import estimate
from pipeline.runner.offline import Offline
from pipeline.runner.process import Process
from pipeline.runner.runs import Tally
from pipeline.runner.scope import Scope
from pipeline.settings import Settings
from services.errors import PipelineError
from services.protocols.checks.completeness import criteria
from services.protocols.dossier import Dossier
from services.protocols.golden.golden_set import read_golden_set
from services.protocols.intake import add_protocol, set_golden_set, vet
from services.protocols.report.folder import WORKBOOK, prepare, write_files
from services.protocols.report.notices import Notice, notices
from services.protocols.report.review import Review
from services.protocols.rules.rule import CATEGORIES
from services.workflow.registry import Entry

WORKFLOW = "protocols"
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("extract")
@click.option("--pdf", required=True, type=_FILE, help="The protocol.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write to.")
@click.option("--golden", type=_FILE, help="Rules to compare with: JSON, or a workbook like ours.")
@click.option("--budget", type=click.FloatRange(min=0), metavar="USD", help="The most that this run may spend.")
@click.option("--dry-run", is_flag=True, help="Price the run, and call no model.")
@allow_remote_option
def command(pdf: Path, out: Path, golden: Path | None, budget: float | None, dry_run: bool, allow_remote: bool) -> None:
    """Turn a protocol PDF into monitoring rules and a workbook. Running it again buys nothing twice.

    Example: pipeline protocol extract --pdf protocol.pdf --out rules
    """
    configure_logs()
    settings, golden_set = Settings.load(), read_golden_set(golden) if golden else None
    vet(pdf)
    if not dry_run:
        prepare(out)
    with open_database(settings) as database:
        entries = take_up(database, WORKFLOW)
        with database.begin() as session:
            protocol = add_protocol(session, pdf)
            set_golden_set(session, protocol.id, golden_set)
        if not dry_run:
            # Apart from the transaction above, whose lock must not wait for a person.
            with database.begin() as session:
                ask_consent(session.get_one(Protocol, protocol.id), pdf.name, settings, allow_remote)
        work = _Work(database, settings, entries, protocol.id, budget)
        if dry_run:
            work.print_price()
            return
        review = work.finish(out, golden)
        if review.is_complete and not golden and (golden := _ask_for_golden_set()):
            with database.begin() as session:
                set_golden_set(session, protocol.id, read_golden_set(golden))
            review = work.finish(out, golden)
    if not review.is_complete:
        raise click.exceptions.Exit(1)


class _Work:
    def __init__(
        self, database: Database, settings: Settings, entries: Sequence[Entry], id: int, budget: float | None
    ) -> None:
        self.database, self.settings, self.entries, self.id, self.budget = database, settings, entries, id, budget

    def print_price(self) -> None:
        self._settle_without_calls()
        with self.database() as session:
            estimates = estimate(session, self.settings, self.entries, Scope([self.id]), stale=[])
        print_estimates(estimates, stale=False, as_json=False)

    def finish(self, out: Path, golden: Path | None) -> Review:
        """Does the steps that can be done, and writes the files from whatever then stands."""
        if self.settings.has_model:
            tally = Process(self.database, self.settings, [WORKFLOW], scope=Scope([self.id]), budget=self.budget).run()
            self.budget = self.budget and max(0, self.budget - tally.cost_usd)
        else:
            tally = self._settle_without_calls()
        with self.database() as session:
            dossier = Dossier(session, session.get_one(Protocol, self.id))
        if why := dossier.unfinished.get("read_protocol"):
            raise PipelineError(f"Nothing was written: read_protocol {why}. {tally.stopped_because or ''}".strip())
        review = Review(dossier)
        remarks = notices(review)
        _print_summary(review, remarks, write_files(out, review, remarks, keep=golden))
        say(f"{tally.calls:,} calls, {tally.cost_usd:,.4f} USD")
        for line in _remedies(dossier, tally, self.settings):
            say(line, err=True)
        return review

    def _settle_without_calls(self) -> Tally:
        offline = Offline(self.database, self.settings)
        deque(offline.walk(self.entries, Scope([self.id])), maxlen=0)
        return offline.tally


def _ask_for_golden_set() -> Path | None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    question = "Do you have a golden set to compare against? Type its path, or nothing"
    typed = click.prompt(question, default="", show_default=False, err=True).strip(" '\"")
    return Path(typed).expanduser() if typed else None


def _print_summary(review: Review, remarks: Sequence[Notice], workbook: Path) -> None:
    say(review.title)
    rows = []
    for id, category in CATEGORIES.items():
        rules = review.assembly.of(id)
        counts = [len(rules), sum(bool(rule.doubts) for rule in rules), len(review.assembly.withheld[id])]
        rows.append([category.sheet, *counts] if rules or review.is_read(id) else [category.sheet, "not read", "", ""])
    print_table(["sheet", "rules", "flagged", "withheld"], rows)
    say("Cells with a rule: {cells_covered} of {cells}.".format(**review.coverage))
    if review.is_read("ELIG"):
        say("Criteria: {inclusion} inclusion, {exclusion} exclusion.".format(**criteria(review.assembly)))
    if review.accuracy:
        say("Upheld by a second reading: {correct} of {sampled} rules drawn at random.".format(**review.accuracy))
    if review.comparisons:
        say("Against the golden set: {score}, {result}.".format(**review.comparisons[1]))
    for notice in remarks:
        if notice.heading not in ("Not read", "Withheld"):
            say(f"{notice.heading}. {notice.text}")
    say(f"Wrote {workbook}." + (f" {WORKBOOK} is edited or in use, and was kept." * (workbook.name != WORKBOOK)))


def _remedies(dossier: Dossier, tally: Tally, settings: Settings) -> Iterator[str]:
    failures = [f"{step} {why}" for step, why in dossier.unfinished.items() if why.startswith("failed")]
    if failures:
        yield from failures
        yield f"`pipeline retry {WORKFLOW}` and this command again try what failed. The good answers are kept."
    if tally.stopped_because:
        yield f"Stopped. {tally.stopped_because}"
    elif dossier.unfinished and not settings.has_model:
        yield (
            "Not finished: no model is set up, so the text was not read for rules. Set OPENAI_API_KEY or "
            f"OPENAI_BASE_URL, or answer `pipeline batch export {WORKFLOW}`, and run this again."
        )
    elif dossier.unfinished and not failures:
        yield f"Not finished: {'; '.join(f'{step} {why}' for step, why in dossier.unfinished.items())}."
