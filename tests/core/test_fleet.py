"""Real processes, really killed."""

import asyncio
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import func, select, text, update

from models.bulk import insert_rows
from models.publication import Publication
from models.step_result import StepResult
from pipeline.runner.claims import MOST_CRASHES
from pipeline.testing.stand_in import Raw, error, to_raw
from services.workflow.advance import advance
from tests.core.toy_steps import answer_well, calls, reason, states


@pytest.fixture
def start(toy, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("PIPELINE_STALL_TIMEOUT", "3")
    started = []

    def start(*arguments, **options):
        command = [sys.executable, "-m", "tests.core.toy_command", *map(str, arguments)]
        started.append(subprocess.Popen(command, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def add_many(database, count):
    rows = [{"title": f"word{n % 7}", "abstract": f"colour{n} text"} for n in range(count)]
    with database.begin() as session:
        advance(session, insert_rows(session, Publication, rows, "RETURNING id").scalars().all())


def finished(database):
    with database() as session:
        return session.scalar(select(func.count()).where(StepResult.step == "copy_colour", StepResult.state == "done"))


def test_workers_finish_through_kills_a_freeze_a_restart_and_failing_calls(cluster, database, toy, start):
    chance, answered = random.Random(1), Counter()

    async def flaky(asked):
        await asyncio.sleep(0.05)
        if chance.random() < 0.1:
            return chance.choice([error(429, "rate_limit_exceeded"), error(500, None), Raw(0)])
        answered[asked.text] += 1
        return answer_well(asked)

    toy.answer = flaky
    add_many(database, 300)
    workers = [start("worker", "--concurrency", 3) for _ in range(2)]
    until(lambda: len(answered) > 40)
    workers[0].kill()
    workers[0].wait()
    workers[0] = start("worker", "--concurrency", 3)
    workers[1].send_signal(signal.SIGSTOP)
    until(lambda: len(answered) > 150)
    workers[1].send_signal(signal.SIGCONT)
    cluster.stop()
    cluster.url("postgres")
    until(lambda: finished(database) == 300)

    with database() as session:
        stored = session.scalars(select(Publication).order_by(Publication.id)).all()
        connections = session.scalar(text("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"))
    expected = [(f"colour{n}", {"colour": f"colour{n}", "meanings": [f"WORD{n % 7}"]}) for n in range(300)]
    assert [(publication.journal, publication.llm_data) for publication in stored] == expected
    # Those in flight at the kill and at the freeze, and those answered just before.
    assert answered.total() - len(answered) <= 2 * 3 * 3
    assert connections <= 2 * 4 + 1
    for worker in workers:
        worker.terminate()
    assert [worker.wait(25) for worker in workers] == [0, 0]


def test_workers_share_the_work_and_one_rate_limit_and_repeat_no_call(database, toy, start, monkeypatch):
    # On a busy machine, a worker's start can outlast the short timeout, and it would be taken for frozen.
    monkeypatch.setenv("PIPELINE_STALL_TIMEOUT", "60")
    times = []

    def limited(asked):
        times.append(time.monotonic())
        return Raw(200, to_raw(asked, answer_well(asked)).body, {"x-ratelimit-limit-tokens": "2400000"})

    toy.answer = limited
    start("worker", "--concurrency", 4), start("worker", "--concurrency", 4)
    with database() as session:
        until(lambda: session.scalar(text("SELECT count(*) FROM procrastinate_workers")) == 2)
    add_many(database, 120)
    until(lambda: finished(database) == 120)

    assert len(toy.asked) == len(calls(database)) == 127
    assert len({call.run_id for call in calls(database)}) == 2
    # 1,000 tokens a request makes 40 a second; half a second's worth may come at once, and a few before any reply.
    assert times[-1] - times[0] > (127 - 20 - 16) / 40


def test_a_signal_stores_the_answers_in_flight_and_releases_the_rest(database, toy, add, start):
    async def slow(asked):
        await asyncio.sleep(60 if asked.text == "hangs" else 0.7)
        return answer_well(asked)

    toy.answer = slow
    ids = [add(abstract) for abstract in ("red", "hangs", "unsent")]
    heeded = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    worker = start("worker", "--concurrency", 2, stderr=subprocess.PIPE, preexec_fn=heeded)
    until(lambda: len(toy.asked) == 2)
    # Whatever read the log has had the signal too.
    worker.stderr.close()
    worker.terminate()
    worker.send_signal(signal.SIGHUP)
    assert worker.wait(25) == 0
    assert [states(database, id)["name_colour"] for id in ids] == ["done", "pending", "pending"]
    assert len(toy.asked) == 2


def test_a_killed_run_resumes_on_the_next(database, toy, add, start, cli):
    async def hangs_on_blue(asked):
        await asyncio.sleep(60 if asked.text == "blue" else 0)
        return answer_well(asked)

    toy.answer = hangs_on_blue
    red, blue = add("red"), add("blue")
    run = start("run", "name_colour")
    until(lambda: states(database, red)["name_colour"] == "done")
    os.kill(run.pid, signal.SIGKILL)
    run.wait()

    toy.answer = answer_well
    cli("run", "name_colour")
    assert states(database, blue)["name_colour"] == "done"
    assert Counter(asked.text for asked in toy.asked) == {"red": 1, "blue": 2}


def test_a_run_goes_on_when_its_worker_s_row_is_pruned(database, toy, add, cli, monkeypatch):
    def prune(asked):
        if len(toy.asked) == 1:
            with database.begin() as session:
                session.execute(text("DELETE FROM procrastinate_workers"))
        return answer_well(asked)

    monkeypatch.setenv("PIPELINE_STALL_TIMEOUT", "3")
    toy.answer = prune
    add("red", "word")
    cli("run", "publications")
    assert (finished(database), len(toy.asked)) == (1, 2)


def test_a_worker_whose_database_gives_no_answer_still_heeds_a_signal(database, toy, add, start):
    with database.begin() as session:

        def block(asked):
            session.execute(text("LOCK llm_calls"))
            locked.append(True)
            return answer_well(asked)

        toy.answer, locked = block, []
        add("red")
        worker = start("worker", env=os.environ | {"TOY_DEADLINE": "0.5"})
        until(lambda: locked)
        worker.terminate()
        assert worker.wait(25) == 1


def test_a_row_that_keeps_crashing_fails_without_a_call(database, toy, add, cli):
    suspect, culprit = add("red"), add("blue")
    with database.begin() as session:
        for id, crashes in ((suspect, 2), (culprit, MOST_CRASHES - 1)):
            died = {"state": "running", "job_id": 10**9, "crashes": crashes}
            session.execute(update(StepResult).filter_by(subject_id=id).values(**died))
    cli("run", "name_colour", status=1)
    assert [asked.text for asked in toy.asked] == ["red"]
    assert "Its process died" in reason(database, culprit)


def test_a_confidential_text_goes_to_no_host_that_was_not_agreed(database, toy, add, cli, monkeypatch):
    monkeypatch.setattr("pipeline.runner.page.is_loopback", lambda host: False)
    refused = add("red", confidential=True)
    add("blue", confidential=True, allowed_hosts=["127.0.0.1"])
    cli("run", "name_colour", status=1)
    assert [asked.text for asked in toy.asked] == ["blue"]
    assert "--allow-remote" in reason(database, refused)
