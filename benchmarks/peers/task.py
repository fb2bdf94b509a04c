"""The job that each peer is given: REQUESTS ROWS CONCURRENCY on the command line."""

import json
import sys
import time
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from services.publications.results_answer import Results

__all__ = ["BODIES", "CONCURRENCY", "Results", "timed"]

with Path(sys.argv[1]).open(encoding="utf-8") as file:
    BODIES = [json.loads(line)["body"] for line in islice(file, int(sys.argv[2]))]
for body in BODIES:
    # Plain text, which every peer takes.
    if isinstance(parts := body["messages"][0]["content"], list):
        body["messages"][0]["content"] = parts[0]["text"]
CONCURRENCY = int(sys.argv[3])


@contextmanager
def timed():
    """Yields a list for the finished rows."""
    done, started, cpu = [], time.monotonic(), time.process_time()
    yield done
    assert len(done) == len(BODIES), f"{len(done)} of {len(BODIES)} rows were done"
    print(json.dumps({"rows": len(done), "seconds": time.monotonic() - started, "cpu": time.process_time() - cpu}))
