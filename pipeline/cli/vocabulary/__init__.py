"""`pipeline vocabulary`."""

import click

from pipeline.cli.group import LazyGroup

COMMANDS = {
    "load": "Load publishers' files or a list of your own.",
    "list": "List the loaded vocabularies.",
    "match": "Show what code links terms to.",
}


@click.group("vocabulary", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Load and try drug, toxicity, disease and endpoint vocabularies."""
