"""Times each page and the whole CSV export on an invented database of 216,000 publications.

    .venv/bin/python -m benchmarks.web HOME

The database is built in the folder HOME on the first run, which takes a few minutes, and is kept.
"""

import argparse
import os
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import psycopg

from pipeline.database import database_url, open_database
from pipeline.database.cluster import Cluster
from pipeline.settings import Settings

PIPELINE = Path(sys.executable).with_name("pipeline")
SEARCHES = [
    {},
    {"start": 60_000},
    {"drug": "Keytruda", "disease": "NSCLC", "line": "2L", "endpoint": "median PFS, grade 3+ toxicity"},
    {"drug": "placebo"},
    {"drug": "no such drug"},
    {"disease": "lung cancer", "phase": "3"},
    {"biomarker": "EGFR"},
    {"line": "1L"},
    {"endpoint": "OS"},
    {"endpoint": "grade 3+ neutropenia"},
    {"collection": "lung"},
    {"search": "hospitals"},
    {"search": "pembrolizumab melanoma"},
]
PAGES = [
    *(f"/?{urlencode(search)}" for search in SEARCHES),
    "/publications",
    "/publications?failed=extract_trial_identifier",
    "/publications/108000",
    "/publications/108000/steps/extract_interventions",
    "/publications/108000/facts/new?kind=comparison",
    "/trials/NCT00000005",
    "/review",
    "/review/uncovered",
    "/review/terms?kind=drug",
    "/review/terms?kind=endpoint",
    "/review/decisions",
    "/operations",
]


def build(settings):
    with open_database(settings), psycopg.connect(database_url(settings), autocommit=True) as connection:
        if not connection.execute("SELECT FROM publications LIMIT 1").rowcount:
            print("Building the database ...", file=sys.stderr)
            with connection.transaction():
                connection.execute(Path(__file__).with_name("large_database.sql").read_bytes())
            connection.execute("VACUUM ANALYZE")


def milliseconds(url):
    start = time.perf_counter()
    with urlopen(url) as response:
        while response.read(1 << 20):
            pass
    return (time.perf_counter() - start) * 1000


def time_pages(environment):
    command = [PIPELINE, "web", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = server.stdout.readline().split()[-1].rstrip("/")
            print("median ms  slowest  of 5 requests")
            for page in PAGES:
                times = [milliseconds(site + page) for _ in range(5)]
                print(f"{statistics.median(times):9.0f} {max(times):8.0f}  {page}")
            download = threading.Thread(target=milliseconds, args=[f"{site}/evidence.csv"])
            download.start()
            times = [milliseconds(f"{site}/") for _ in range(5)]
            print(f"{statistics.median(times):9.0f} {max(times):8.0f}  /, during a download of everything")
            download.join()
        finally:
            server.terminate()


def time_export(environment):
    start = time.perf_counter()
    with subprocess.Popen([PIPELINE, "export", "evidence"], env=environment, stdout=subprocess.PIPE) as export:
        size = sum(map(len, iter(lambda: export.stdout.read(1 << 20), b"")))
        _, status, usage = os.wait4(export.pid, 0)
    assert status == 0
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"CSV export: {size / 1e6:.0f} MB in {time.perf_counter() - start:.1f} s, with at most {peak:.0f} MB of memory"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    home = parser.parse_args().home.absolute()
    environment = {**os.environ, "PIPELINE_HOME": str(home), "DATABASE_URL": "", "PIPELINE_WEB_PASSWORD": ""}
    try:
        build(Settings(home=home))
        time_pages(environment)
        time_export(environment)
    finally:
        Cluster(home).stop()


if __name__ == "__main__":
    main()
