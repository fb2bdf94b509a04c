"""How long step 15 takes to match adverse events, through `pipeline run`, start-up included."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
from sqlalchemy import func, select, text
from sqlalchemy.orm import Session

from models.bulk import insert_rows
from models.fact import AdverseEvent
from models.vocabulary import ConceptName
from pipeline.database import open_database
from pipeline.database.cluster import Cluster
from pipeline.settings import Settings
from services.vocabularies.files import read_vocabulary
from services.vocabularies.loading import load_vocabulary
from services.workflow.configure import enable
from services.workflow.registry import Registry

STEP = "standardize_adverse_events"

_PUBLICATIONS = """
    INSERT INTO publications (title, abstract, llm_data)
    SELECT 'Trial ' || n, 'An invented abstract.', '{"result_study": true, "therapeutic_areas": ["oncology"]}'
    FROM generate_series(1, :count) AS n
"""
_SUBGROUPS = "INSERT INTO trial_subgroups (publication_id, name) SELECT id, 'Overall' FROM publications"
# An output hash of 0 leaves the text as each step's whole input, so these stand as done.
_EARLIER_STEPS = """
    INSERT INTO step_results (subject_id, step, state, source_hash, input_hash, output_hash)
    SELECT id, step, 'done', source_hash, source_hash, 0 FROM publications, unnest(CAST(:steps AS text[])) AS step
"""


@click.command()
@click.argument("vocabularies", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--events", default=150_000, show_default=True)
@click.option("--per-publication", default=8, show_default=True)
def main(vocabularies: tuple[Path, ...], events: int, per_publication: int) -> None:
    """VOCABULARIES are loaded first; without any, the starter lists serve."""
    with tempfile.TemporaryDirectory() as home:
        try:
            with open_database(Settings(home=Path(home))) as database:
                for path in vocabularies:
                    load_vocabulary(database, read_vocabulary(path))
                enable(database, STEP, False)
                with database.begin() as session:
                    _fill(session, events, per_publication)
                enable(database, STEP, True)

                command = [str(Path(sys.executable).with_name("pipeline")), "run", STEP]
                started = time.perf_counter()
                subprocess.run(command, env={"PIPELINE_HOME": home}, capture_output=True, check=True, cwd=home)
                seconds = time.perf_counter() - started

                columns = (AdverseEvent.standardized_name, AdverseEvent.endpoint_id, AdverseEvent.term.distinct())
                with database() as session:
                    named, linked, terms = session.execute(select(*map(func.count, columns))).one()
            click.echo(f"{named:,} events ({terms:,} spellings) in {seconds:.1f} s; {linked:,} linked")
        finally:
            Cluster(Path(home)).stop()


def _fill(session: Session, events: int, per_publication: int) -> None:
    session.execute(text(_PUBLICATIONS), {"count": -(-events // per_publication)})
    session.execute(text(_SUBGROUPS))
    session.execute(text(_EARLIER_STEPS), {"steps": [*Registry.load(session)[STEP].ancestors - {"triage_publication"}]})
    names = sorted(session.scalars(select(ConceptName.name).where(ConceptName.kind == "adverse_event")))
    chance = random.Random(15)
    fixed = {"subgroup": "Overall", "quote": "An", "quote_start": 0, "quote_end": 2}
    rows = [
        {"publication_id": n // per_publication + 1, "key": str(n), "term": _spelling(chance, names), **fixed}
        for n in range(events)
    ]
    insert_rows(session, AdverseEvent, rows)
    session.execute(text("ANALYZE"))


def _spelling(chance: random.Random, names: list[str]) -> str:
    """Four in five are a known name in some disguise; the rest are lists, which no cache has seen."""
    name = chance.choice(names)
    known = [name, name.lower(), f"grade {chance.randint(1, 4)} {name}", name.replace("emia", "aemia").upper()]
    return chance.choice([*known, f"{name} or {chance.choice(names)}"])


if __name__ == "__main__":
    main()
