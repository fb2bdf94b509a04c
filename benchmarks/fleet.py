"""Three workers under honcho take publications through the whole workflow, undisturbed and then through faults.

The faults: `kill -9`s, a frozen and resumed worker, a database restart, and a tenth of the calls failing.
It compares the two databases' tables and counts the calls that were answered twice.
"""

import os
import random
import signal
import subprocess
import time
from contextlib import contextmanager, nullcontext, suppress

from benchmarks.rig import PIPELINE, open_rig, parser

CONCURRENCY = 20
TABLES = (
    *("publications", "publication_clinical_trials", "publication_interventions", "trial_reports", "trial_arms"),
    *("trial_subgroups", "trial_endpoints", "trial_disease_details"),
    *("trial_outcome_measures", "trial_comparisons", "adverse_events"),
)
# What differs between any two runs: times, serial numbers and the ids of calls.
CHECKSUM = r"""
    SELECT count(*), sum(hashtextextended(regexp_replace(
        (to_jsonb(t) - '{{id,created_at,updated_at}}'::text[])::text, '[0-9a-f]{{8}}-[0-9a-f-]{{27}}', '', 'g'), 0))
    FROM {} AS t
"""


@contextmanager
def workers(rig, honcho):
    # honcho ends all its processes when one ends, so each is started again as a platform would.
    loop = f"while :; do {PIPELINE} worker --concurrency {CONCURRENCY} && break; done"
    (rig.folder / "Procfile").write_text(f"worker: {loop}\n")
    with (rig.folder / "workers.log").open("a") as log:
        command = [honcho, "start", "--concurrency", "worker=3"]
        process = subprocess.Popen(command, env=rig.environment, cwd=rig.folder, stdout=log, stderr=log)
        try:
            yield
        finally:
            process.terminate()
            process.wait()


@contextmanager
def through_pgbouncer(rig, program):
    """In transaction mode, on a Unix socket beside the cluster's."""
    sockets = rig.url.partition("host=")[2]
    configuration = f"""[databases]
* = host={sockets} user=pipeline
[pgbouncer]
unix_socket_dir = {sockets}
listen_port = 6432
auth_type = any
pool_mode = transaction
server_login_retry = 1
"""
    path = f"{sockets}/pgbouncer.ini"
    with open(path, "w") as file:  # noqa: PTH123
        file.write(configuration)
    process = subprocess.Popen([program, "--quiet", path], user=os.stat(sockets).st_uid)  # noqa: PTH116
    rig.environment["DATABASE_URL"] = f"{rig.url}&port=6432"
    time.sleep(1)
    try:
        yield
    finally:
        process.kill()
        process.wait()


def disturb(rig, kills, all_rows):
    """Spreads the faults over the first four fifths of the work."""
    chance = random.Random(1)
    faults = ["kill"] * kills
    faults.insert(kills // 3, "freeze")
    faults.insert(2 * kills // 3, "restart")
    for number, fault in enumerate(faults, 1):
        while rig.sql("SELECT count(*) FROM step_results WHERE state = 'done'")[0][0] < 0.8 * all_rows * number / len(
            faults
        ):
            time.sleep(0.5)
        if fault == "restart":
            rig.cluster.stop()
            time.sleep(3)
            rig.cluster.url("postgres")
            continue
        while not (
            pids := [pid for (pid,) in rig.sql("SELECT pid FROM runs WHERE ended_at IS NULL") if is_worker(pid)]
        ):
            time.sleep(0.5)
        pid = chance.choice(pids)
        os.kill(pid, signal.SIGKILL if fault == "kill" else signal.SIGSTOP)
        if fault == "freeze":
            time.sleep(30)
            os.kill(pid, signal.SIGCONT)
        time.sleep(0.2)


def is_worker(pid):
    with suppress(OSError), open(f"/proc/{pid}/cmdline") as file:  # noqa: PTH123
        return f"{PIPELINE}\0worker" in file.read()
    return False


def finish(rig):
    while rig.unsettled():
        time.sleep(1)
    return {table: rig.sql(CHECKSUM.format(table))[0] for table in TABLES}


def main():
    options = parser(__doc__, publications=5_000)
    options.add_argument("--honcho", default="honcho")
    options.add_argument("--pgbouncer", metavar="PROGRAM", help="take the undisturbed run through PgBouncer")
    options.add_argument("--kills", type=int, default=20)
    arguments = options.parse_args()

    with open_rig(arguments) as rig:
        rig.add(arguments.publications)
        rig.environment |= {"PIPELINE_CALL_TIMEOUT": "3", "PIPELINE_RETRY_WAIT": "0.1"}
        tables, states = {}, {}
        for name, failing_share in (("undisturbed", 0), ("disturbed", 0.1)):
            rig.use(name, copy_of="start")
            pooled = (
                through_pgbouncer(rig, arguments.pgbouncer)
                if arguments.pgbouncer and not failing_share
                else nullcontext()
            )
            started = time.monotonic()
            with pooled, rig.model(latency=0.02, failing_share=failing_share) as report, workers(rig, arguments.honcho):
                if failing_share:
                    disturb(rig, arguments.kills, states["done"])
                tables[name], counts = finish(rig), report()
            states = dict(rig.sql("SELECT state, count(*) FROM step_results GROUP BY 1 ORDER BY 1"))
            print(f"{name}: {time.monotonic() - started:.0f} s, rows {states}")
            failed = counts.get("failed", 0)
            print(f"  {counts['requests']} requests, {failed} failed, {counts['repeated']} answered twice")
        differing = [table for table in TABLES if tables["undisturbed"][table] != tables["disturbed"][table]]
        print(f"{sum(rows for rows, _ in tables['disturbed'].values())} table rows; tables that differ: {differing}")


if __name__ == "__main__":
    main()
