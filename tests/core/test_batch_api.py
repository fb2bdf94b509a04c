import json
import threading
from datetime import timedelta

import pytest
from sqlalchemy import select

from models.batch import Batch
from pipeline.runner.process import Process
from pipeline.settings import Settings
from pipeline.testing.stand_in import Raw, completion, error, to_raw
from tests.core.toy_steps import answer_well, calls, publication, reason, states


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("pipeline.runner.batcher._LOOK_EVERY", 0)
    monkeypatch.setattr("pipeline.runner.batch_collect._SOONEST_CHECK", timedelta(seconds=0.05))
    monkeypatch.setenv("PIPELINE_STALL_TIMEOUT", "1")


def batches(database):
    with database() as session:
        return session.scalars(select(Batch).where(Batch.requests > 0).order_by(Batch.id)).all()


def submit_and_stop(database, desk, step="name_colour"):
    """As if the user pressed Ctrl-C while the batch was at the server."""
    desk.is_held = True
    process = Process(database, Settings.load(), [step], mode="batch")
    thread = threading.Thread(target=process.run)
    thread.start()
    while thread.is_alive() and not desk.batches:
        thread.join(0.02)
    process.stop("Interrupted.")
    thread.join()


def test_a_workflow_runs_in_batches_at_half_price_and_leaves_no_file(database, toy, add, cli):
    ids = [add("red", "word other"), add("blue", "word")]
    summary = json.loads(cli("run", "publications", "--batch", "--json").stdout)

    assert [publication(database, id).journal for id in ids] == ["red", "blue"]
    assert [(b.step, b.requests, b.reserved_usd) for b in batches(database)] == [
        ("name_colour", 2, 0),
        ("define_words", 2, 0),
    ]
    list_price = sum(call.input_tokens + 5 * call.output_tokens for call in calls(database)) / 1e6
    assert summary["cost_usd"] == pytest.approx(list_price / 2, abs=1e-6)
    assert toy.desk.files == {}


@pytest.mark.parametrize("status", ["expired", "cancelled"])
def test_only_the_unfinished_lines_go_again(database, toy, add, cli, status):
    ids = [add(f"red {n}") for n in range(3)]
    toy.desk.endings = [(status, 2)]
    cli("run", "name_colour", "--batch")
    assert [batch.requests for batch in batches(database)] == [3, 1]
    assert len(toy.asked) == 3 and all(states(database, id)["name_colour"] == "done" for id in ids)


def test_a_batch_whose_creation_was_not_confirmed_is_found_and_not_sent_twice(database, toy, add, cli):
    id = add("red")
    toy.desk.lost_replies = 1
    cli("run", "name_colour", "--batch")
    assert (len(toy.desk.batches), states(database, id)["name_colour"]) == (1, "done")


def test_an_open_batch_outlives_its_run_holds_its_budget_and_is_not_bought_live(database, toy, add, cli, monkeypatch):
    id = add("red")
    submit_and_stop(database, toy.desk)
    assert "waiting for a batch" in cli("run", "name_colour").stdout
    assert "name_colour" in cli("batch", "list").stdout
    assert "paid for" in cli("batch", "abandon", batches(database)[0].id, status=1).stderr

    add("blue")
    monkeypatch.setenv("PIPELINE_DAILY_BUDGET", "0.007")
    assert "held for open batches" in cli("run", "name_colour", status=1).stderr
    assert toy.asked == []

    toy.desk.is_held = False
    cli("run", "name_colour", "--batch")
    assert (len(toy.asked), publication(database, id).llm_data) == (2, {"colour": "red"})


def test_a_batch_that_the_server_does_not_know_wedges_nothing(database, toy, add, cli):
    lost = add("red")
    submit_and_stop(database, toy.desk)
    toy.desk.batches.clear()
    toy.desk.is_held = False
    other = add("blue")
    cli("run", "name_colour", "--batch")
    assert [states(database, id)["name_colour"] for id in (lost, other)] == ["batched", "done"]
    assert "missing" in cli("batch", "list").stdout
    cli("batch", "abandon", batches(database)[0].id)
    assert states(database, lost) == {"name_colour": "pending"}


@pytest.mark.parametrize("mode", [[], ["--batch"]])
def test_no_run_waits_for_a_shared_question_in_a_missing_batch(database, toy, add, cli, mode):
    add("red", "word")
    cli("run", "name_colour")
    submit_and_stop(database, toy.desk, "define_words")
    toy.desk.batches.clear()
    toy.desk.is_held = False
    sharing = add("blue", "word other")
    assert "2 rows waiting for a batch" in cli("run", "publications", *mode).stdout

    cli("batch", "abandon", batches(database)[0].id)
    cli("run", "define_words")
    assert publication(database, sharing).llm_data["meanings"] == ["WORD", "OTHER"]
    assert sorted(asked.text for asked in toy.asked) == ["blue", "other", "red", "word"]


def test_a_line_that_the_server_always_fails_holds_up_no_later_step(database, toy, add, cli, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "my-secret-key")
    bad, good = add("bad"), add("red")
    toy.answer = lambda asked: error(500, None, "my-secret-key") if asked.text == "bad" else answer_well(asked)
    cli("run", "publications", "--batch", status=1)
    assert reason(database, bad) == "The server failed twice on this request alone: HTTP 500: [key]"
    assert publication(database, good).journal == "red"


def test_an_answer_that_comes_again_unchanged_is_logged_again(database, toy, add, cli):
    add("red")
    toy.answer = lambda asked: completion(asked, None, refusal="No.")
    for _ in range(2):
        cli("run", "name_colour", "--batch", status=1)
        cli("retry", "name_colour")
    assert len(calls(database)) == len(toy.asked) == 2


def test_a_batch_is_priced_as_the_model_that_was_asked(database, toy, add, cli):
    toy.answer = lambda asked: Raw(200, to_raw(asked, answer_well(asked)).body | {"model": "another-name"})
    add("red")
    assert json.loads(cli("run", "name_colour", "--batch", "--json").stdout)["cost_usd"] > 0


def test_batches_are_split_to_the_api_s_limit_and_the_account_s_queue(database, toy, add, cli, monkeypatch):
    monkeypatch.setattr("pipeline.llm.batch_api.MOST_REQUESTS", 4)
    toy.desk.queue_limit = 2
    ids = [add(f"red {n}") for n in range(5)]
    cli("run", "name_colour", "--batch")
    assert max(batch.requests for batch in batches(database)) == 4
    assert len(toy.asked) == 5 and all(states(database, id)["name_colour"] == "done" for id in ids)


def test_a_small_budget_makes_small_batches(database, toy, add, cli):
    for n in range(5):
        add(f"red {n}")
    cli("run", "name_colour", "--batch", "--budget", 0.007)
    assert [batch.requests for batch in batches(database)] == [2, 2, 1]
    add("blue")
    assert "no room" in cli("run", "name_colour", "--batch", "--budget", 0.001, status=1).stderr


def test_an_account_s_fault_in_a_batch_blames_no_row(database, toy, add, cli):
    paid, unpaid = add("red"), add("blue")
    toy.answer = lambda asked: answer_well(asked) if asked.text == "red" else error(429, "insufficient_quota")
    assert "no credit" in cli("run", "name_colour", "--batch", status=1).stderr
    cli("batch", "export", "name_colour")
    assert [states(database, id)["name_colour"] for id in (paid, unpaid)] == ["done", "pending"]


def test_a_step_s_mode_chooses_flex_or_batch(database, toy, add, cli):
    cli("steps", "set", "name_colour", "mode=flex")
    cli("steps", "set", "define_words", "mode=batch")
    add("red", "word")
    cli("run", "publications")
    flex = calls(database)[0] if calls(database)[0].step == "name_colour" else calls(database)[1]
    assert toy.asked[0].body["service_tier"] == "flex"
    assert flex.cost_usd == pytest.approx((flex.input_tokens + 5 * flex.output_tokens) / 2e6)
    assert [batch.step for batch in batches(database)] == ["define_words"]
