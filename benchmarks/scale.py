"""`status`, an idle poll, the time to a run's first call and a worker's memory, on a large database.

A few thousand publications really go through the steps. Their rows of `step_results` are then copied, so that about
a third of all publications have been through every step and the rest have been left out after the first.
"""

import subprocess
import time
from pathlib import Path

from pydantic import SecretStr

from benchmarks.rig import open_rig, parser
from pipeline.database import open_database
from pipeline.runner.claims import survey
from pipeline.runner.scope import Scope
from pipeline.runner.sweep import sweep
from pipeline.settings import Settings
from services.workflow.registry import Registry

REAL = 6_000


def inflate(rig, total):
    finished, excluded = rig.sql("""
        SELECT (SELECT min(subject_id) FROM step_results WHERE step = 'classify_publications' AND state = 'done'),
               (SELECT min(subject_id) FROM step_results WHERE step LIKE 'relink%' AND state = 'excluded')
    """)[0]
    rig.sql(
        """
        INSERT INTO publications (pmid, title, abstract)
        SELECT 2e7::int + n, title, abstract FROM generate_series(1, %s) AS n, publications WHERE id = %s
        """,
        total - REAL,
        finished,
    )
    columns = "step, state, reason, source_hash, input_hash, output_hash, output_input_hash, version, questions"
    rig.sql(f"""
        INSERT INTO step_results (subject_id, {columns})
        SELECT id, {", ".join(f"copied.{name}" for name in columns.split(", "))}
        FROM publications JOIN step_results AS copied
            ON subject_id = CASE WHEN mod(id, 100) < 35 THEN {finished} ELSE {excluded} END
        WHERE id > {REAL} AND subject_id IN ({finished}, {excluded})
    """)
    rig.sql("VACUUM ANALYZE")


def idle_poll(rig):
    with open_database(Settings(database_url=SecretStr(rig.url))) as database, database.begin() as session:
        started = time.monotonic()
        for _ in range(20):
            survey(session, [entry.name for entry in Registry.load(session).select("publications")], Scope())
            sweep(session, 0, 20)
        return (time.monotonic() - started) / 20


def megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def main():
    arguments = parser(__doc__, publications=216_000).parse_args()
    with open_rig(arguments) as rig:
        rig.prepare_main_step(REAL)
        with rig.model():
            rig.run("run", "publications", "--limit", 50)
        inflate(rig, arguments.publications)
        print(f"{arguments.publications:,} publications, {rig.sql('SELECT count(*) FROM step_results')[0][0]:,} rows")
        print(f"status: {min(rig.run('status')[1] for _ in range(3)):.2f} s")

        with rig.model() as report:
            started = time.time()
            rig.run("run", "classify_publications", "--limit", 1_000)
            print(f"first call of run --limit 1000: after {report()['times'][0] - started:.2f} s")

            worker, sizes = rig.start("worker", stderr=subprocess.DEVNULL), []
            while rig.unsettled():
                time.sleep(2)
                sizes.append(megabytes(worker.pid))
            connections = rig.sql("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'pipeline'")[0][0]
            worker.terminate()
            worker.wait()
        quarters = [f"{sizes[max(len(sizes) * quarter // 4 - 1, 0)]:.0f}" for quarter in (1, 2, 3, 4)]
        print(f"worker: {', '.join(quarters)} MB after each quarter of its work; {connections} connections")
        print(f"idle poll and sweep: {1000 * idle_poll(rig):.1f} ms")


if __name__ == "__main__":
    main()
