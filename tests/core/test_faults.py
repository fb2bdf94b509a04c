import asyncio
import json
import socket

import pytest

from pipeline.llm.response import read_response
from pipeline.testing.stand_in import Raw, completion, error
from tests.core.toy_steps import answer_well, calls, publication, reason, states


def spoil(toy, bad):
    """Answers badly about "bad" and well about the rest."""
    toy.answer = lambda asked: bad(asked) if asked.text.startswith("bad") else answer_well(asked)


@pytest.mark.parametrize(
    ("bad", "cause", "attempts"),
    [
        (lambda asked: "", "The answer is empty", 2),
        (lambda asked: completion(asked, None), "The answer is empty", 2),
        (lambda asked: "Sorry, I would rather not.", "Invalid JSON", 2),
        (lambda asked: {"color": "bad"}, "colour: Field required", 2),
        (lambda asked: '{"colour": "bad\\u0000"}', "NUL", 2),
        (lambda asked: '{"colour": "bad\x00"}', "NUL", 2),
        (lambda asked: '{"colour": "bad\ud83d"}', "Invalid JSON", 2),
        (lambda asked: {"colour": "forbidden"}, "That colour is forbidden", 2),
        (lambda asked: completion(asked, '{"colour": "bad"}', finish="length"), "cut off", 1),
        (lambda asked: completion(asked, None, refusal="I cannot help."), "refused: I cannot help", 1),
        (lambda asked: completion(asked, '{"colour": "bad"}', finish="content_filter"), "content filter", 1),
        (lambda asked: error(400, "context_length_exceeded", "Too long for this model."), "Too long", 1),
        (lambda asked: error(200, "server_error", "Inside 200."), "Inside 200", 7),
        (lambda asked: Raw(200, "<html>Gateway</html>"), "Gateway", 7),
        (lambda asked: Raw(200, {"choices": []}), "no completion", 7),
    ],
)
def test_a_bad_answer_fails_its_row_and_no_other(database, toy, add, cli, monkeypatch, bad, cause, attempts):
    monkeypatch.setenv("PIPELINE_RETRY_WAIT", "0.003")
    spoil(toy, bad)
    spoiled, good = add("bad"), add("red")
    cli("run", "name_colour", status=1)

    assert (states(database, spoiled), publication(database, spoiled).llm_data) == ({"name_colour": "failed"}, {})
    assert cause in reason(database, spoiled)
    assert states(database, good)["name_colour"] == "done"
    assert len(calls(database)) == len(toy.asked) == attempts + 1
    assert sum(call.outcome == "answered" for call in calls(database)) == 1


def test_only_retry_buys_a_failed_row_again(database, toy, add, cli):
    spoil(toy, lambda asked: "")
    id = add("bad")
    cli("run", "name_colour", status=1)
    toy.answer = answer_well
    assert "pipeline retry name_colour" in cli("run", "name_colour").stdout
    assert len(toy.asked) == 2
    cli("retry", "name_colour")
    cli("run", "name_colour")
    assert publication(database, id).llm_data == {"colour": "bad"}


def test_problems_go_back_once_and_the_better_answer_is_kept(database, toy, add, cli):
    second = {"red": {"colour": "red"}, "blue": {"colour": "cyan"}, "green": "no JSON"}
    toy.answer = lambda asked: second[asked.text] if asked.turn else {"colour": "pink"}
    ids = [add(colour) for colour in second]
    cli("run", "name_colour")
    assert [publication(database, id).llm_data["colour"] for id in ids] == ["red", "cyan", "pink"]
    assert len(toy.asked) == 6
    assert "That is not in the text." in next(a for a in toy.asked if a.turn).messages[-1]["content"]


def test_a_cheaper_model_is_tried_first_when_asked(database, toy, add, cli):
    cli("steps", "set", "name_colour", "first_model=gpt-6-luna")
    toy.answer = lambda a: {"colour": "pink"} if (a.text, a.body["model"]) == ("blue", "gpt-6-luna") else answer_well(a)
    add("red"), add("blue")
    cli("run", "name_colour")
    sent = sorted((asked.text, asked.body["model"]) for asked in toy.asked)
    assert sent == [("blue", "gpt-6-luna"), ("blue", "gpt-6.1-terra"), ("red", "gpt-6-luna")]


def test_passing_faults_are_retried_and_each_attempt_is_logged(database, toy, add, cli, monkeypatch):
    monkeypatch.setenv("PIPELINE_CALL_TIMEOUT", "1")
    faults = [error(429, "rate_limit_exceeded", retry_after_ms="20"), error(503, None), Raw(0), "hang"]

    async def flaky(asked):
        if (fault := faults.pop() if faults else None) == "hang":
            await asyncio.sleep(30)
        return fault or answer_well(asked)

    toy.answer = flaky
    id = add("red")
    cli("run", "name_colour")
    assert publication(database, id).llm_data == {"colour": "red"}
    assert [str(call.outcome) for call in calls(database)] == ["error"] * 4 + ["answered"]


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (error(401, "invalid_api_key", "Incorrect API key provided: my-secret-key."), "OPENAI_API_KEY"),
        (error(429, "insufficient_quota"), "no credit"),
        (error(200, "insufficient_quota"), "no credit"),
        (error(404, "model_not_found"), "PIPELINE_MODEL"),
        (error(400, "unsupported_parameter"), "model and effort"),
        (error(503, "server_is_overloaded"), "keeps failing"),
        (error(504, None, "The upstream took too long."), "keeps failing"),
        (error(400, None, "API key not valid. Please pass a valid API key."), "OPENAI_API_KEY"),
        (error(400, None, "Your credit balance is too low."), "no credit"),
        (error(400, None, "max_tokens is too large. This model supports at most 16384 completion tokens."), "Lower it"),
    ],
)
def test_an_account_s_fault_stops_the_run_and_blames_no_row(database, toy, add, cli, monkeypatch, fault, remedy):
    monkeypatch.setenv("OPENAI_API_KEY", "my-secret-key")
    monkeypatch.setenv("PIPELINE_RETRY_WAIT", "0.001")
    toy.answer = lambda asked: fault
    ids = [add(f"red {n}") for n in range(6)]
    result = cli("run", "publications", "--concurrency", 1, status=1)

    assert remedy in result.stderr
    assert all(states(database, id) == {"name_colour": "pending"} for id in ids)
    assert len({asked.text for asked in toy.asked}) == 1
    assert "my-secret-key" not in result.output + "".join(call.error for call in calls(database))


def test_many_rows_that_the_server_always_fails_stop_no_run(database, toy, add, cli):
    spoil(toy, lambda asked: error(500, "server_error"))
    ids = [add(f"bad {n}") for n in range(4)] + [add(f"red {n}") for n in range(2)]
    assert "Stopped" not in cli("run", "name_colour", "--concurrency", 5, status=1).stderr
    assert [states(database, id)["name_colour"] for id in ids] == ["failed"] * 4 + ["done"] * 2


def test_an_answer_in_parts_or_with_broken_counts_is_kept():
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "{}"}]
    body = {"choices": [{"message": {"content": parts}}], "usage": {"prompt_tokens": float("inf")}}
    assert read_response(200, body, "any").answer == "{}"


def test_an_unreachable_server_stops_the_run(database, add, cli, monkeypatch):
    id = add("red")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")
        assert "cannot be reached" in cli("run", "publications", status=1).stderr
        assert "PROBLEM  model" in cli("doctor", status=1).stdout
    assert states(database, id) == {"name_colour": "pending"}


@pytest.mark.parametrize(
    ("command", "name", "value"),
    [
        ("run", "PIPELINE_PRICES", "mine=cheap"),
        ("run", "OPENAI_BASE_URL", "http://127.0.0.1:99999/v1"),
        ("run", "OPENAI_BASE_URL", "http://[::1/v1"),
        ("worker", "PIPELINE_FETCH_SCHEDULE", "99 3 * * *"),
    ],
)
def test_a_bad_setting_is_named_and_blames_no_row(database, add, cli, monkeypatch, command, name, value):
    id = add("red")
    monkeypatch.setenv(name, value)
    assert name in cli(command, "publications", status=1).stderr
    assert (states(database, id), calls(database)) == ({"name_colour": "pending"}, [])


def test_with_no_model_a_run_explains_the_choices(add, cli, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    add("red")
    assert "pipeline batch export" in cli("run", "publications", status=1).stderr


def test_doctor_checks_that_the_models_are_offered(toy, cli):
    assert "gpt-6.1-terra is offered" in cli("doctor").stdout
    toy.models = ["other"]
    assert "does not list gpt-6.1-terra" in cli("doctor", status=1).stdout


def test_logs_are_json_lines_without_document_text(toy, add, cli):
    toy.answer = lambda asked: completion(asked, None, refusal=f"Not {asked.text}")
    add("secret words")
    logged = cli("run", "name_colour", status=1).stderr
    assert [json.loads(line)["event"] for line in logged.splitlines()] == ["started", "row_failed", "ended"]
    assert "secret" not in logged
