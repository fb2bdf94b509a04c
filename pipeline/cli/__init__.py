"""The `pipeline` command. Commands are thin: they parse options, call services and print."""

import atexit
import gc

import click

from pipeline.cli.group import LazyGroup

# Spares the exit its last collections, which take a quarter of a short run's time.
atexit.register(gc.freeze)

COMMANDS = {
    "demo": "See the whole product on invented abstracts, with no key.",
    "import": "Add publications and registry records from files.",
    "fetch": "Add them from PubMed, Europe PMC or ClinicalTrials.gov.",
    "attach": "Make a PDF the full text of a publication.",
    "unmerge": "Part two papers that were taken for one.",
    "run": "Run a step or a workflow until its rows have settled.",
    "export": "Write evidence and other results to a file.",
    "web": "Search, trace and correct the evidence in a browser.",
    "appraise": "Test the claims of a paper or of your own report.",
    "protocol": "Turn a protocol PDF into monitoring rules.",
    "status": "Count rows by step and state, and the money spent.",
    "show": "Print a publication with its answers.",
    "why": "Explain where a publication stands in each step.",
    "retry": "Make a step's failed rows pending again.",
    "steps": "List and configure the steps.",
    "worker": "Work on pending rows until stopped.",
    "batch": "Exchange requests and answers as Batch API files.",
    "verify": "Check a file of facts against its abstracts.",
    "eval": "Score the evidence against labels.",
    "vocabulary": "Load drug, toxicity and disease vocabularies.",
    "generate": "Write the files of a new step.",
    "db": "Migrate, stop, back up or restore the database.",
    "doctor": "Check the database, the model and the settings.",
}


@click.group("pipeline", cls=LazyGroup, package=__name__, summaries=COMMANDS)
@click.version_option(package_name="pipeline")
def main() -> None:
    """Turn clinical publications and protocols into evidence tables. Start with `pipeline demo`."""
