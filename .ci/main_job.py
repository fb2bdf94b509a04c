"""Uses an installed `pipeline` as a new user would, from an empty folder, with recorded answers for a model."""

import csv
import getpass
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import examples
from pipeline.testing.answers import Replay
from pipeline.testing.stand_in import StandIn

PIPELINE = Path(sys.executable).with_name("pipeline")


def pipeline(*arguments):
    done = subprocess.run([PIPELINE, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, f"pipeline {arguments}:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def demo_page():
    with subprocess.Popen([PIPELINE, "web", "--demo", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://[\w.:]+", line)))
            assert urlopen(f"{url}/static/base.css").read()
            return urlopen(url).read().decode()
        finally:
            server.terminate()


assert Path(examples.__file__).is_relative_to(sys.prefix)
os.environ.pop("DATABASE_URL", None)
os.environ["PIPELINE_HOME"] = str(Path("home").absolute())
try:
    assert "verified" in pipeline("demo")
    assert "velotinib" in demo_page().lower()
    with StandIn(Replay(examples.answer_lines())) as model:
        os.environ["OPENAI_BASE_URL"] = model.url
        pipeline("run", "publications", *(f"--input={file}" for file in examples.FILES))
    pipeline("export", "evidence", "-o", "evidence.csv")
    pipeline("generate", "step", "find_limitation")
finally:
    pipeline("db", "stop")
with Path("evidence.csv").open(encoding="utf-8-sig") as file:
    facts = list(csv.DictReader(file))
assert len(facts) > 50
print(f"  as {getpass.getuser()}: the demo, its pages and the main job ({len(facts)} facts)")
