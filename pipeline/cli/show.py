"""`pipeline show`."""

import click

from pipeline.cli.export.appraisal import min_confidence_option
from pipeline.cli.output import json_option, print_json, print_table, say
from pipeline.database import open_database
from services.exports.appraisal import appraisal_in_markdown
from services.lookup import find_publication, remarks
from services.workflow.explain import calls_of

_FIELDS = ("pmid", "doi", "title", "abstract", "journal", "year", "authors", "retracted", "hidden", "llm_data")
_CALL = ("step", "model", "outcome", "input_tokens", "output_tokens", "cost_usd", "problems", "error", "answer")


@click.command("show")
@click.argument("name", metavar="ID")
@min_confidence_option
@json_option
def command(name: str, min_confidence: float, as_json: bool) -> None:
    """Print a publication with its answers and calls. ID is a PMID, a DOI or a row id."""
    with open_database() as database, database() as session:
        publication = find_publication(session, name)
        calls = [{field: getattr(call, field) for field in _CALL} for call in calls_of(session, publication)]
        appraisal = appraisal_in_markdown(session, publication, min_confidence)
    if as_json:
        fields = {field: getattr(publication, field) for field in _FIELDS}
        print_json({"id": publication.label, "row": publication.id, **fields, "calls": calls})
        return

    source = ", ".join(str(part) for part in (publication.journal, publication.year) if part)
    say(f"{publication.label} (row {publication.id})  {source}".rstrip())
    say("\n\n".join(filter(None, [publication.title, publication.abstract, *remarks(publication)])))
    if publication.llm_data:
        say("\nllm_data")
        print_json(publication.llm_data)
    if appraisal:
        say(f"\n{appraisal.rstrip()}")
    if calls:
        say()
        print_table(_CALL[:6], ([call[field] for field in _CALL[:6]] for call in calls))
