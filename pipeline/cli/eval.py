"""`pipeline eval`."""

import sys
from dataclasses import asdict
from typing import Any, BinaryIO

import click

from pipeline.cli.output import json_option, print_json, print_table, say
from pipeline.database import open_database
from pipeline.settings import Settings
from services.checks.files import BadLine, read_lines
from services.errors import PipelineError
from services.evaluation.database import Evaluation, evaluate
from services.evaluation.labels import Labels
from services.evaluation.tally import Disagreement, Score
from services.text import as_json_lines


@click.command("eval")
@click.argument("file", type=click.File("rb"))
@json_option
def command(file: BinaryIO, as_json: bool) -> None:
    """Score the evidence against a FILE of labels (JSON Lines), and list each disagreement.

    It asks no model. Run the labelled publications first: pipeline run publications --input FILE
    """
    lines = list(read_lines(as_json_lines(file.read(), getattr(file, "name", "-")), Labels))
    bad = [line for line in lines if isinstance(line, BadLine)]
    for line in bad:
        say(f"{file.name}, {line}", err=True)
    if len(bad) == len(lines):
        raise PipelineError(f"{file.name} holds no labels. It needs JSON Lines, one publication a line.")
    with open_database(Settings.load()) as database, database() as session:
        evaluation = evaluate(session, [line for line in lines if isinstance(line, Labels)])
    if not evaluation.tally.scores:
        raise PipelineError(
            f"No labelled publication of {file.name} has been through the workflow."
            f" Run `pipeline run publications --input {file.name}` first."
        )
    if as_json:
        print_json(_as_json(evaluation))
    else:
        _print(evaluation)
    if bad:
        sys.exit(1)


def _as_json(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "publications": len(evaluation.scored),
        **{
            key: getattr(evaluation, key)
            for key in ("without_evidence", "unfinished", "not_imported", "calls", "models")
        },
        "cost_usd": round(evaluation.cost_usd, 6),
        "scores": {
            name: asdict(score) | {"precision": score.precision, "recall": score.recall, "f1": score.f1}
            for name, score in evaluation.tally.scores.items()
        },
        "disagreements": [disagreement._asdict() for disagreement in evaluation.tally.disagreements],
    }


def _print(evaluation: Evaluation) -> None:
    """The scores come last, where the eye lands."""
    for disagreement in evaluation.tally.disagreements:
        _print_disagreement(disagreement)
    say()
    scores = sorted(
        evaluation.tally.scores.items(), key=lambda item: ("verified" in item[0], item[0].startswith("all facts"))
    )
    header = ["kind", "labelled", "extracted", "right", "precision", "recall", "F1"]
    print_table(header, ([name, s.labelled, s.extracted, s.right, *_shares(s)] for name, s in scores))
    scored, cost = len(evaluation.scored), evaluation.cost_usd
    models = f" to {', '.join(evaluation.models)}" if evaluation.models else ""
    papers = f"{scored:,} publication{'s' * (scored > 1)}"
    say(f"\n{papers}, {evaluation.calls:,} calls{models}, {cost:,.4f} USD ({cost / scored:,.4f} each).")
    for ids, what in (
        (evaluation.without_evidence, "ended with no evidence and count as missed (see `pipeline why`)"),
        (evaluation.unfinished, "are not through the workflow yet and are left out"),
        (evaluation.not_imported, "are not in the database and are left out"),
    ):
        if ids:
            say(f"{len(ids):,} {what}: {', '.join(ids[:5])}{', ...' * (len(ids) > 5)}")


def _print_disagreement(disagreement: Disagreement) -> None:
    how = f"differs in {', '.join(disagreement.keys)}" if disagreement.keys else disagreement.type
    say(f"{disagreement.id} {disagreement.kind}: {how}{' (flagged)' * (disagreement.verdict == 'flagged')}")
    for side, described in (("label", disagreement.label), ("evidence", disagreement.evidence)):
        if described:
            say(f"  {side:8} {described}")


def _shares(score: Score) -> list[str]:
    return ["-" if share is None else f"{share:.3f}" for share in (score.precision, score.recall, score.f1)]
