"""Time `pipeline verify`, start-up included: facts a second, and how the time grows with one long text.

    python -m benchmarks.verify FACTS.jsonl [--facts N]

FACTS.jsonl is in the facts format. Its publications are repeated until the file holds N facts.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from services.checks.facts import KINDS

VERIFY = [str(Path(sys.executable).with_name("pipeline")), "verify"]
SIZES = (125_000, 250_000, 500_000, 1_000_000, 2_000_000)


def count(publications: list[dict]) -> int:
    return sum(len(publication.get(kind, [])) for publication in publications for kind in KINDS)


def run(name: str, publications: list[dict]) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(publication) + "\n" for publication in publications)
        file.flush()
        start = time.perf_counter()
        process = subprocess.Popen([*VERIFY, file.name], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    if status:
        sys.exit(f"{name}: verify failed")
    facts, cpu = count(publications), usage.ru_utime + usage.ru_stime
    print(
        f"{name:32} {facts:7,} facts {wall:6.2f} s wall {cpu:6.2f} s CPU {usage.ru_maxrss / 1024:5.0f} MB"
        f" {facts / wall:7,.0f} facts/s {facts / cpu:7,.0f} a CPU s"
    )


def repeated(publications: list[dict], facts: int) -> list[dict]:
    return publications * -(-facts // count(publications))


def joined(publications: list[dict], characters: int) -> dict:
    """One publication of that length. Each copy has its own word for "the", so its quotes are its own."""
    abstracts, facts = [], {kind: [] for kind in KINDS}
    for index, publication in enumerate(cycle(publications)):
        mark = f" copy{'x' * (index // len(publications))} "
        for kind in KINDS:
            facts[kind] += (f | {"quote": f["quote"].replace(" the ", mark)} for f in publication.get(kind, []))
        abstracts.append(publication["abstract"].replace(" the ", mark))
        if (characters := characters - len(abstracts[-1])) <= 0:
            break
    arms = {arm["name"]: arm for publication in publications for arm in publication.get("arms", [])}
    return {"id": "long", "abstract": "\n".join(abstracts), "arms": list(arms.values()), **facts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--facts", type=int, default=30_000)
    arguments = parser.parse_args()
    publications = [json.loads(line) for line in arguments.file.read_text(encoding="utf-8").split("\n") if line]

    run("one publication", publications[:1])
    run("the file once", publications)
    run("the file repeated", repeated(publications, arguments.facts))
    for size in SIZES:
        run(f"one text of {size:,} characters", [joined(publications, size)])


if __name__ == "__main__":
    main()
