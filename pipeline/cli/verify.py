"""`pipeline verify`: checks facts from anywhere against their abstracts, with no model and no database."""

import gc
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, BinaryIO, NamedTuple

import click
import orjson

from pipeline.cli.output import say
from services.checks.facts import PublicationFacts
from services.checks.files import BadLine, numbered_lines, read_line
from services.checks.publication import check_publication
from services.checks.report import FactCheck
from services.text import as_json_lines

# Lines handed to a process at a time. A file of fewer than four such pages is not worth starting processes for.
PAGE = 50


class Verified(NamedTuple):
    rows: bytes
    verdicts: list[str]
    remarks: list[str]


@click.command("verify")
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Check a FILE of facts (JSON Lines; - for standard input) against its abstracts.

    Prints one JSON line a fact. Omitted results, wrong doses and sample sizes, and lines that cannot be read go to
    standard error. Exits with 1 when a line could not be read; a flagged fact is a result, not a failure.
    """
    counts: Counter[str] = Counter()
    name = getattr(file, "name", "-")
    for outcome in _verify_all(numbered_lines(as_json_lines(file.read(), name))):
        if isinstance(outcome, BadLine):
            say(f"{name}, {outcome}", err=True)
            counts["unread"] += 1
            continue
        sys.stdout.buffer.write(outcome.rows)
        counts.update(outcome.verdicts)
        for remark in outcome.remarks:
            say(remark, err=True)
    sys.stdout.buffer.flush()
    say(f"{counts['verified']:,} verified, {counts['flagged']:,} flagged, {counts['unread']:,} lines unread", err=True)
    if counts["unread"]:
        sys.exit(1)


def _verify_all(lines: list[tuple[int, str]]) -> Iterator[Verified | BadLine]:
    # Spares the collector from walking all that was imported, again and again.
    gc.freeze()
    if len(lines) < 4 * PAGE:
        yield from map(_verify, lines)
        return
    pool = ProcessPoolExecutor()
    try:
        yield from pool.map(_verify, lines, chunksize=PAGE)
    finally:
        pool.shutdown(cancel_futures=True)


def _verify(line: tuple[int, str]) -> Verified | BadLine:
    publication = read_line(line, PublicationFacts)
    if isinstance(publication, BadLine):
        return publication
    report = check_publication(publication)
    rows = (orjson.dumps(_row(publication.id, check), option=orjson.OPT_APPEND_NEWLINE) for check in report.facts)
    problems = [*(wrong.problem for wrong in report.design), *(omission.problem for omission in report.omissions)]
    remarks = [f"{publication.id or f'line {line[0]}'}: {problem}" for problem in problems]
    return Verified(b"".join(rows), [check.verdict for check in report.facts], remarks)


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
