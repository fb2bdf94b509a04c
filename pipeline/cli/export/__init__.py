"""`pipeline export`."""

import click

from pipeline.cli.group import LazyGroup

EXPORTS = {
    "evidence": "Outcomes, comparisons and adverse events, a row a fact.",
    "labels": "Publications that reviewers have signed off, as labels for `eval`.",
    "records": "Every imported record and what became of it.",
    "pico": "Population, intervention, comparison and outcome of each paper.",
    "counterfactual": "Claims, the questions that test them, and the evidence found.",
}


@click.group("export", cls=LazyGroup, package=__name__, summaries=EXPORTS)
def command() -> None:
    """Write evidence and other results to a file."""
