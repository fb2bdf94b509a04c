"""Times the commands that read a database, start-up included, on the demo's and on one of 216,000 publications.

    python -m benchmarks.commands HOME

HOME keeps the large database, which `benchmarks.web` shares.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.rig import PIPELINE
from benchmarks.web import build
from pipeline.database import private_url
from pipeline.database.cluster import Cluster
from pipeline.settings import Settings

COMMANDS = """
    --help
    steps
    status
    show 3
    why 3
    doctor
    retry classify_publications
    run classify_publications
    run publications --dry-run
    batch export classify_publications -o requests.jsonl
    vocabulary list
    vocabulary match drug Keytruda
    export evidence --drug docetaxel --disease NSCLC --line 2L -o some.xlsx
    export evidence -o all.csv
    export evidence -o all.jsonl
    export records -o records.csv
    export labels -o labels.jsonl
    export pico -o pico.csv
    export counterfactual -o counterfactual.json
    db backup all.dump
"""


def seconds(command, environment):
    """The best of three, for a command that is quick."""
    times = []
    while len(times) < 3 and sum(times) < 3:
        with tempfile.TemporaryDirectory() as folder:
            started = time.perf_counter()
            done = subprocess.run([PIPELINE, *shlex.split(command)], env=environment, cwd=folder, capture_output=True)
            times.append(time.perf_counter() - started)
        # `doctor` finds no model.
        assert done.returncode == (command == "doctor"), (command, done.stderr)
    return min(times)


def main(home):
    settings = Settings(home=home)
    environment = {"PATH": os.environ["PATH"], "PIPELINE_HOME": str(home)}
    try:
        build(settings)
        print(f"demo: {seconds('demo', environment):.2f} s\n small   large  seconds")
        small = environment | {"DATABASE_URL": private_url(settings, "demo")}
        for command in map(str.strip, COMMANDS.strip().splitlines()):
            print(f"{seconds(command, small):6.2f} {seconds(command, environment):7.2f}  {command}", flush=True)
    finally:
        Cluster(home).stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
