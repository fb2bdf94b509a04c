"""Times `pipeline run classify_publications` beside its peers, on the same prompts, schema and answers.

Our time is that of the whole command: start-up, checks, call log and commits. A peer's starts after its imports,
and it checks only the schema. Each peer needs a Python that has its package, sqlalchemy, psycopg and orjson.
"""

import json
import subprocess

from benchmarks.rig import BEFORE_MAIN_STEP, ROOT, open_rig, parser

STEP = "classify_publications"
PEERS = {
    "Curator": ("curator", "with_curator"),
    "instructor with asyncio": ("instructor", "with_instructor"),
    "PgQueuer with the SDK's .parse": ("pgqueuer", "with_pgqueuer", "parse"),
    "PgQueuer with our tuned call": ("pgqueuer", "with_pgqueuer", "tuned"),
}


def ours(rig, concurrency, step=STEP, database="start"):
    rig.use("ours", copy_of=database)
    printed, seconds, cpu = rig.run("run", step, "--concurrency", concurrency, "--json")
    summary = json.loads(printed)
    return {"rows": summary["steps"][step]["done"], "calls": summary["calls"], "seconds": seconds, "cpu": cpu}


def peer(rig, python, module, concurrency, rows, *more):
    command = [python, "-m", f"benchmarks.peers.{module}", "requests.jsonl", str(rows), str(concurrency), *more]
    environment = rig.environment | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=environment, cwd=rig.folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr[-3_000:])
    return json.loads(done.stdout.splitlines()[-1])


def main():
    options = parser(__doc__, publications=10_000)
    for name in ("curator", "instructor", "pgqueuer"):
        options.add_argument(f"--{name}", metavar="PYTHON")
    options.add_argument("--peer-rows", type=int, default=3_000, help="as the peers are slower")
    arguments = options.parse_args()

    with open_rig(arguments) as rig:
        rig.use("imported")
        rig.add(arguments.publications)
        rig.use("start")
        rig.prepare_main_step(arguments.publications)
        rig.run("batch", "export", STEP, "-o", "requests.jsonl", "--limit", arguments.peer_rows)
        for latency, concurrency in ((0, 100), (1, 500)):
            print(f"\nAnswers take {latency} s; {concurrency} at once\n{'':34}  rows  calls  rows/s  CPU ms a row")
            with rig.model(latency=latency):
                show("pipeline, its first step instead", ours(rig, concurrency, BEFORE_MAIN_STEP[0], "imported"))
                show("pipeline", ours(rig, concurrency))
            for name, (package, module, *more) in PEERS.items():
                if python := getattr(arguments, package):
                    with rig.model(latency=latency) as report:
                        figures = peer(rig, python, module, concurrency, arguments.peer_rows, *more)
                        show(name, figures | {"calls": report()["requests"]})


def show(name, figures):
    rows = figures["rows"]
    print(
        f"{name:34}{rows:6} {figures['calls']:6}{rows / figures['seconds']:8.0f}{1000 * figures['cpu'] / rows:14.2f}",
        flush=True,
    )


if __name__ == "__main__":
    main()
