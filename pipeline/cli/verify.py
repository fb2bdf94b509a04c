"""`pipeline verify`: checks facts from anywhere against their abstracts, with no model and no database."""

import sys
from collections import Counter
from typing import Any, BinaryIO

import click
import orjson

from pipeline.cli.output import say
from services.checks.facts import PublicationFacts
from services.checks.files import BadLine, read_lines
from services.checks.publication import check_publication
from services.checks.report import FactCheck


@click.command("verify")
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Check a FILE of facts (JSON Lines; - for standard input) against its abstracts.

    Prints one JSON line a fact. Omitted results, wrong doses and sample sizes, and lines that cannot be read go to
    standard error. Exits with 1 when a line could not be read; a flagged fact is a result, not a failure.
    """
    counts: Counter[str] = Counter()
    for publication in read_lines(file.read(), PublicationFacts):
        if isinstance(publication, BadLine):
            say(f"{file.name}, {publication}", err=True)
            counts["unread"] += 1
        else:
            counts.update(_verify(publication))
    say(f"{counts['verified']} verified, {counts['flagged']} flagged, {counts['unread']} lines unread", err=True)
    if counts["unread"]:
        sys.exit(1)


def _verify(publication: PublicationFacts) -> list[str]:
    report = check_publication(publication)
    lines = (orjson.dumps(_row(publication.id, check), option=orjson.OPT_APPEND_NEWLINE) for check in report.facts)
    sys.stdout.buffer.write(b"".join(lines))
    for problem in [*(wrong.problem for wrong in report.design), *(left.problem for left in report.omissions)]:
        say(f"{publication.id}: {problem}", err=True)
    return [check.verdict for check in report.facts]


def _row(publication_id: str, check: FactCheck) -> dict[str, Any]:
    return {
        "id": publication_id,
        "kind": check.kind,
        "index": check.index,
        "verdict": check.verdict,
        "problems": check.problems,
        "notes": check.notes,
        "arm_support": check.arm_support,
        "start": check.quote and check.quote.start,
        "end": check.quote and check.quote.end,
    }
