import json
from pathlib import Path

from pipeline.testing.stand_in import Asked, to_raw
from tests.core.toy_steps import answer_well, calls, publication, states


def export_and_answer(cli, answer=answer_well):
    cli("batch", "export", "publications", "-o", "requests.jsonl")
    lines = []
    for request in map(json.loads, Path("requests.jsonl").read_text().splitlines()):
        assert (request["method"], request["url"]) == ("POST", "/v1/chat/completions")
        asked = Asked(request["body"], 4_000)
        raw = to_raw(asked, answer(asked))
        lines.append({"custom_id": request["custom_id"], "response": {"status_code": raw.status, "body": raw.body}})
    Path("answers.jsonl").write_text("".join(json.dumps(line) + "\n" for line in reversed(lines)))
    return lines


def test_a_workflow_runs_on_files_alone_at_half_price(database, toy, add, cli):
    ids = [add("red", "word"), add("blue", "word")]
    for expected in (2, 1):
        assert len(export_and_answer(cli)) == expected
        cli("batch", "import", "answers.jsonl")
    assert [publication(database, id).journal for id in ids] == ["red", "blue"]
    assert 0.0005 < calls(database)[0].cost_usd < 0.0006

    cli("batch", "import", "answers.jsonl")
    assert (len(calls(database)), export_and_answer(cli), toy.asked) == (3, [], [])


def test_answers_from_a_file_are_checked_and_asked_again(database, add, cli):
    id = add("red")
    for state in ("pending", "failed"):
        export_and_answer(cli, lambda asked: {"colour": "forbidden"})
        cli("batch", "import", "answers.jsonl", status=int(state == "failed"))
        assert states(database, id) == {"name_colour": state}
    assert "That colour is forbidden." in Path("requests.jsonl").read_text()


def test_bad_and_expired_lines_are_named_and_the_rest_kept(database, add, cli):
    ids = [add("red"), add("blue")]
    good, expired = export_and_answer(cli)
    expired |= {"response": None, "error": {"code": "batch_expired", "message": "Too late."}}
    Path("answers.jsonl").write_text(f"\ufeff{json.dumps(good)}\r\n\n{{cut\n{json.dumps(expired)}\n[]\n")
    said = cli("batch", "import", "answers.jsonl", status=1).stderr
    assert "line 3: it is not JSON" in said and "line 5: it has no custom_id" in said
    assert [states(database, id)["name_colour"] for id in ids] == ["done", "pending"]
    assert "file of requests" in cli("batch", "import", "requests.jsonl", status=1).stderr
