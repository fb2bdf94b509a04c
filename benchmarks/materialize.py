"""How many publications a second step 12 writes to the evidence tables, through `pipeline run`.

The publications are copies of the demo's, with its model-written answers.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
from sqlalchemy import func, select, text

from models.publication import Publication
from pipeline.database import Database, open_database
from pipeline.database.cluster import Cluster
from pipeline.demo import demo_settings, run_demo
from pipeline.logs import configure_logs
from pipeline.settings import Settings
from services.publications.evidence_rows import TABLES
from services.workflow.configure import enable
from services.workflow.registry import Registry
from services.workflow.reopen import redo

STEP = "post_process_publications"

_COPY_PUBLICATIONS = """
    INSERT INTO publications (title, abstract, llm_data, merged_into_id)
    SELECT title, abstract, llm_data, id FROM publications, generate_series(1, :count) AS copy
    WHERE llm_data_processed ORDER BY copy LIMIT :count
"""
# Each set of copies reports trials of its own, one of them twice.
_COPY_LINKS = """
    INSERT INTO publication_clinical_trials (publication_id, registry_id, sources, areas)
    SELECT copy.id, registry_id || '-' || rank() OVER (PARTITION BY publication_id, registry_id ORDER BY copy.id),
        sources, areas
    FROM publications AS copy JOIN publication_clinical_trials ON publication_id = copy.merged_into_id
"""
_COPY_INTERVENTIONS = """
    INSERT INTO publication_interventions (publication_id, arm, name, drug_id)
    SELECT copy.id, arm, name, drug_id
    FROM publications AS copy JOIN publication_interventions ON publication_id = copy.merged_into_id
"""
_COPY_EARLIER_STEPS = """
    INSERT INTO step_results (subject_id, step, state, reason, source_hash, input_hash, output_hash)
    SELECT copy.id, step, state, reason, done.source_hash, input_hash, output_hash
    FROM publications AS copy JOIN step_results AS done ON done.subject_id = copy.merged_into_id
    WHERE step = ANY(:earlier)
"""


@click.command()
@click.option("--publications", "count", default=5_000, show_default=True)
def main(count: int) -> None:
    configure_logs(quiet=True)
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home))
        try:
            run_demo(settings)
            settings = demo_settings(settings)
            with open_database(settings) as database:
                ids = _copy_examples(database, count)
                _time_step(settings, count, "first time")
                with database.begin() as session:
                    redo(session, STEP, ids)
                    rows = sum(session.scalar(select(func.count()).select_from(model)) or 0 for model in TABLES)
                _time_step(settings, count, "again")
                click.echo(f"{rows / count:.1f} rows a publication")
        finally:
            Cluster(Path(home)).stop()


def _copy_examples(database: Database, count: int) -> list[int]:
    enable(database, STEP, False)
    with database.begin() as session:
        ids = list(session.scalars(text(f"{_COPY_PUBLICATIONS} RETURNING id"), {"count": count}))
        session.execute(text(_COPY_LINKS))
        session.execute(text(_COPY_INTERVENTIONS))
        session.execute(text(_COPY_EARLIER_STEPS), {"earlier": list(Registry.load(session)[STEP].ancestors)})
        session.query(Publication).update({"merged_into_id": None})
        session.execute(text("ANALYZE"))
    enable(database, STEP, True)
    return ids


def _time_step(settings: Settings, count: int, label: str) -> None:
    assert settings.database_url
    command = [str(Path(sys.executable).with_name("pipeline")), "run", STEP, "--json"]
    started = time.perf_counter()
    run = subprocess.run(command, env={"DATABASE_URL": settings.database_url.get_secret_value()}, capture_output=True)
    seconds = time.perf_counter() - started
    assert f'"done": {count},' in run.stdout.decode(), run
    click.echo(f"{label}: {count:,} publications in {seconds:.1f} s, {count / seconds:,.0f} a second")


if __name__ == "__main__":
    main()
