"""What the runner's benchmarks share: a scratch database, a workload of any size, and a stand-in in its own process."""

import argparse
import asyncio
import json
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from string import ascii_lowercase
from urllib.request import urlopen

import psycopg
from aiohttp import web

from pipeline.database import private_url
from pipeline.database.cluster import Cluster
from pipeline.llm.batch_file import CUSTOM_ID
from pipeline.llm.request import question_hash
from pipeline.settings import Settings
from pipeline.testing.protocol import Raw, completion, error
from pipeline.testing.stand_in import StandIn

ROOT = Path(__file__).parents[1]
PIPELINE = str(Path(sys.executable).with_name("pipeline"))
BEFORE_MAIN_STEP = (
    *("extract_trial_identifier", "relink_to_clinical_trials", "therapeutic_area_filter"),
    *("extract_interventions", "extract_subgroups"),
)
# Each copy of an abstract gets its own last sentence, so that no question is shared and no check is cached.
_MARK = re.compile(r" Copy [a-z]{5}\.")
_COPIED = ("title", "journal", "year", "registry_ids", "publication_types")


def parser(description, publications):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--publications", type=int, default=publications)
    parser.add_argument("--abstracts", type=Path, default=ROOT / "examples/abstracts.jsonl", help="JSON Lines")
    answers = sorted((ROOT / "examples/answers").glob("*.jsonl"))
    parser.add_argument("--answers", type=Path, nargs="+", default=answers, help="Batch output files for them")
    return parser


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


@dataclass
class Behaviour:
    latency: float = 0
    failing_share: float = 0
    requests_per_minute: int = 0
    tokens_per_minute: int = 0


@dataclass
class _Model:
    answers: dict
    behaviour: Behaviour
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    counts: Counter = field(default_factory=Counter)
    answered: Counter = field(default_factory=Counter)
    times: list = field(default_factory=list)
    last_minute: deque = field(default_factory=deque)
    tokens_in_last_minute: int = 0

    def answer(self, asked):
        # The peers name the schema in their own ways, and ask only this step.
        step = asked.step if "_" in asked.step and asked.step != "output_schema" else "classify_publications"
        text = _MARK.sub("", asked.text)
        if (content := self.answers.get(question_hash(step, text))) is None:
            return error(400, "invalid_prompt", "No answer was recorded.")
        if step == "triage_publication":
            # As step 1 answered, so that both workflows go on to ask the same questions.
            first = self.answers[question_hash(BEFORE_MAIN_STEP[0], text)]
            content = json.dumps(json.loads(content) | json.loads(first), separators=(",", ":"))
        self.answered[hash((step, asked.text, asked.turn))] += 1
        self.times.append(time.time())
        return completion(asked, content)

    async def live(self, asked):
        behaviour, headers = self.behaviour, {}
        if "messages" in asked.body and len(asked.body["messages"]) < 2:
            # Curator probes the server before it starts.
            return completion(asked, '{"name": "", "age": 0}')
        self.counts["requests"] += 1
        if behaviour.requests_per_minute:
            headers = {"x-ratelimit-limit-requests": str(behaviour.requests_per_minute)}
            headers["x-ratelimit-limit-tokens"] = str(behaviour.tokens_per_minute)
            if not self._admits(max(asked.size // 4, asked.body["max_completion_tokens"])):
                self.counts["refused"] += 1
                return Raw(429, error(429, "rate_limit_exceeded").body, headers | {"retry-after-ms": "200"})
        if behaviour.latency:
            await asyncio.sleep(behaviour.latency)
        if behaviour.failing_share and self.chance.random() < behaviour.failing_share:
            self.counts["failed"] += 1
            return self.chance.choice([error(429, None), error(500, None), Raw(0), None]) or await asyncio.sleep(3_600)
        raw = self.answer(asked)
        return Raw(raw.status, raw.body, headers)

    def _admits(self, tokens):
        """A sliding minute, which unlike a bucket forgives no burst."""
        now, window = time.monotonic(), self.last_minute
        while window and window[0][0] < now - 60:
            self.tokens_in_last_minute -= window.popleft()[1]
        limits = self.behaviour
        if len(window) >= limits.requests_per_minute or self.tokens_in_last_minute + tokens > limits.tokens_per_minute:
            return False
        window.append((now, tokens))
        self.tokens_in_last_minute += tokens
        return True

    async def report(self, request):
        repeated = self.answered.total() - len(self.answered)
        return web.json_response({**self.counts, "repeated": repeated, "times": self.times})


def _serve(answers, behaviour, connection):
    model = _Model(answers, behaviour)
    server = StandIn(lambda asked: model.live(asked) if asked.headers else model.answer(asked), keeps_requests=False)
    server.app.add_routes([web.get("/v1/report", model.report)])
    with server:
        connection.send(server.url)
        connection.recv()


class Rig:
    def __init__(self, arguments, folder):
        self.folder = folder
        self.cluster = Cluster(folder / "home")
        self.abstracts = json_lines(arguments.abstracts)
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("OPENAI", "PIPELINE"))
        }
        self.environment |= {"PIPELINE_DAILY_BUDGET": "1000000", "OPENAI_API_KEY": "stand-in"}
        lines = [
            (CUSTOM_ID.fullmatch(line["custom_id"]), line) for path in arguments.answers for line in json_lines(path)
        ]
        # The last word on each question.
        self.answers = {
            named["question_hash"]: line["response"]["body"]["choices"][0]["message"]["content"]
            for named, line in sorted(lines, key=lambda pair: pair[0]["turn"])
            if "choices" in line["response"]["body"]
        }

    def use(self, name, copy_of=None):
        """Makes a new database the one that commands work on."""
        if copy_of:
            with psycopg.connect(self.cluster.url("postgres"), autocommit=True) as connection:
                connection.execute(f"DROP DATABASE IF EXISTS {name}")
                connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        self.url = self.environment["DATABASE_URL"] = private_url(Settings(home=self.cluster.home), name)
        self.run("db", "migrate")

    def add(self, count):
        with (self.folder / "copies.jsonl").open("w", encoding="utf-8") as file:
            for number, record in enumerate(islice(cycle(self.abstracts), count)):
                mark = "".join(ascii_lowercase[number // 26**place % 26] for place in range(5))
                copy = {key: record[key] for key in _COPIED if key in record} | {"pmid": str(10**7 + number)}
                print(json.dumps(copy | {"abstract": f"{record['abstract']} Copy {mark}."}), file=file)
        self.run("import", ROOT / "examples/trials.json", file.name)

    def sql(self, statement, *values):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    def start(self, *arguments, **options):
        return subprocess.Popen([PIPELINE, *map(str, arguments)], env=self.environment, cwd=self.folder, **options)

    def run(self, *arguments):
        """Returns what the command printed, and its seconds by the clock and on the CPU."""
        started, before = time.monotonic(), os.times()
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        printed, logged = process.communicate()
        if process.returncode:
            sys.exit(f"pipeline {arguments} failed:\n{printed[-2_000:]}\n{logged[-2_000:]}")
        return printed, time.monotonic() - started, sum(os.times()[2:4]) - sum(before[2:4])

    @contextmanager
    def model(self, **behaviour):
        """Yields a function that gives the stand-in's counts."""
        ours, theirs = multiprocessing.Pipe()
        server = multiprocessing.Process(
            target=_serve, args=(self.answers, Behaviour(**behaviour), theirs), daemon=True
        )
        server.start()
        url = self.environment["OPENAI_BASE_URL"] = ours.recv()
        try:
            yield lambda: json.load(urlopen(f"{url}/report"))
        finally:
            server.kill()
            server.join()

    def prepare_main_step(self, count):
        """Adds publications and takes them as far as `classify_publications`."""
        self.add(count)
        with self.model():
            for step in BEFORE_MAIN_STEP:
                self.run("run", step, "--concurrency", 200)
        self.sql("VACUUM ANALYZE")

    def unsettled(self):
        return self.sql("SELECT count(*) FROM step_results WHERE state IN ('pending', 'running')")[0][0]


@contextmanager
def open_rig(arguments):
    with tempfile.TemporaryDirectory(prefix="pipeline-benchmark-") as folder:
        rig = Rig(arguments, Path(folder))
        try:
            rig.use("start")
            yield rig
        finally:
            rig.cluster.stop()
