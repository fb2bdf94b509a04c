import json
import time

from sqlalchemy import select, update

from models.publication import CollectionMember, Publication
from models.run import Run
from services.workflow.advance import advance
from tests.core.toy_steps import CopyColour, NameColour, answer_well, calls, publication, reason, states

ALL_DONE = {"name_colour": "done", "define_words": "done", "copy_colour": "done"}


def change(database, id, **columns):
    with database.begin() as session:
        session.execute(update(Publication).where(Publication.id == id).values(**columns))
        advance(session, [id])


def test_a_workflow_runs_to_its_end_and_buys_nothing_again(database, toy, add, cli):
    id = add("red wine", "fine old")
    summary = json.loads(cli("run", "publications", "--json").stdout)

    assert states(database, id) == ALL_DONE
    assert publication(database, id).llm_data == {"colour": "red", "meanings": ["FINE", "OLD"]}
    assert publication(database, id).journal == "red"
    assert summary["steps"]["define_words"] == {"done": 1, "failed": 0}
    assert summary["cost_usd"] == round(sum(call.cost_usd for call in calls(database)), 6) > 0
    with database() as session:
        run = session.scalars(select(Run)).one()
    assert run.ended_at and run.counts["name_colour"] == {"done": 1} and run.reserved_usd == 0

    assert "Nothing to do" in cli("run", "publications").stdout
    assert len(toy.asked) == 3


def test_a_question_that_rows_share_is_bought_once(database, toy, add, cli, monkeypatch):
    monkeypatch.setattr("tests.core.toy_steps.DefineWords.page_size", 3)
    ids = [add(f"red {n}", f"common word{n % 2}") for n in range(12)]
    cli("run", "publications")
    assert sorted(a.text for a in toy.asked if a.step == "define_words") == ["common", "word0", "word1"]
    assert all(states(database, id) == ALL_DONE for id in ids)


def test_limit_counts_rows_of_a_step_and_publications_of_a_workflow(database, toy, add, cli):
    ids = [add(f"red {n}") for n in range(7)]
    cli("run", "name_colour", "--limit", 2)
    assert len(toy.asked) == 2
    cli("run", "publications", "--limit", 3)
    assert sum(states(database, id) == ALL_DONE for id in ids) == len(toy.asked) == 3


def test_a_collection_keeps_a_run_to_its_publications(database, toy, add, cli):
    ids = [add(f"red {n}") for n in range(4)]
    with database.begin() as session:
        session.add_all(CollectionMember(collection="lung", publication_id=id) for id in ids[::2])
    cli("run", "publications", "--collection", "lung")
    assert [states(database, id) == ALL_DONE for id in ids] == [True, False, True, False]
    assert json.loads(cli("status", "--collection", "lung", "--json").stdout)["publications"] == 2
    assert "Collections: lung" in cli("run", "publications", "--collection", "liver", status=1).stderr


def test_a_step_with_nothing_ready_says_what_to_type(add, cli):
    add("red")
    assert "1 row waiting for name_colour. Type `pipeline run name_colour`" in cli("run", "copy_colour").stdout
    assert "Did you mean name_colour?" in cli("run", "name_color", status=2).stderr


def test_gates_stop_later_steps_and_skips_do_not(database, add, cli):
    grey, white, empty = add("grey"), add("white"), add(None)
    cli("run", "publications")
    assert states(database, grey) == {"name_colour": "done", "define_words": "excluded"}
    assert states(database, white) == {**ALL_DONE, "define_words": "skipped"}
    assert states(database, empty) == {"name_colour": "excluded"}
    assert "it is grey" in cli("why", grey).stdout


def test_a_revised_text_loses_its_old_output_at_once_and_reruns_alone(database, toy, add, cli):
    revised, other = add("red", "word"), add("blue", "word")
    cli("run", "publications")
    change(database, revised, abstract="green")
    assert (publication(database, revised).llm_data, publication(database, revised).journal) == ({}, None)

    toy.asked.clear()
    cli("run", "publications")
    assert [asked.text for asked in toy.asked] == ["green"]
    assert [publication(database, id).journal for id in (revised, other)] == ["green", "blue"]


def test_an_answer_to_a_text_that_was_revised_meanwhile_is_not_stored(database, toy, add, cli):
    id = add("red")

    def revise_while_answering(asked):
        if asked.text == "red":
            change(database, id, abstract="green")
        return answer_well(asked)

    toy.answer = revise_while_answering
    cli("run", "publications")
    assert publication(database, id).journal == "green"


def test_a_new_prompt_buys_nothing_until_asked_and_a_closing_gate_retracts(database, toy, add, cli, monkeypatch):
    id = add("red grey", "word")
    cli("run", "publications")
    cli("steps", "set", "name_colour", "effort=high")
    cli("run", "publications")
    assert len(toy.asked) == 2
    assert json.loads(cli("status", "--json").stdout)["steps"]["name_colour"]["stale"] == 1

    toy.answer = lambda asked: {"colour": "grey"}
    cli("run", "publications", "--stale")
    assert len(toy.asked) == 3
    assert (publication(database, id).llm_data, publication(database, id).journal) == ({"colour": "grey"}, None)
    assert json.loads(cli("status", "--json").stdout)["steps"]["name_colour"]["stale"] == 0


def test_a_failed_refresh_keeps_the_stale_answer(database, toy, add, cli):
    id = add("red")
    cli("run", "publications")
    cli("steps", "set", "name_colour", "effort=high")
    toy.answer = lambda asked: "no JSON"
    cli("run", "publications", "--stale", status=1)
    assert states(database, id) == ALL_DONE
    assert publication(database, id).journal == "red"


def test_raising_the_output_cap_makes_nothing_stale(add, cli):
    add("red")
    cli("run", "name_colour")
    cli("steps", "set", "name_colour", "max_output_tokens=5000")
    assert json.loads(cli("status", "--json").stdout)["steps"]["name_colour"]["stale"] == 0


def test_only_a_step_that_can_be_skipped_lets_others_pass_when_off(database, add, cli):
    id = add("red", "word")
    cli("steps", "disable", "name_colour")
    cli("steps", "disable", "define_words")
    assert "pipeline steps enable name_colour" in cli("run", "publications").stdout
    cli("steps", "enable", "name_colour")
    cli("run", "publications")
    assert states(database, id) == {**ALL_DONE, "define_words": "disabled"}
    cli("steps", "enable", "define_words")
    cli("run", "publications")
    assert states(database, id) == ALL_DONE


def test_a_failed_step_that_can_be_skipped_holds_nothing_up(database, toy, add, cli):
    id = add("red", "word")
    toy.answer = lambda asked: answer_well(asked) if asked.step == "name_colour" else ""
    cli("run", "publications", status=1)
    assert states(database, id) == {**ALL_DONE, "define_words": "failed"}


def test_an_exception_in_a_step_fails_only_its_row(database, add, cli, monkeypatch):
    ids = {colour: add(colour) for colour in ("red", "black", "blue", "green", "pink")}
    document = NameColour.document
    monkeypatch.setattr(NameColour, "document", lambda self, p: 1 / 0 if p.abstract == "pink" else document(self, p))
    cli("run", "publications", status=1)
    assert [colour for colour, id in ids.items() if states(database, id) == ALL_DONE] == ["red", "blue", "green"]
    assert reason(database, ids["black"], "copy_colour") == "The step raised ValueError: black cannot be copied"
    assert "ZeroDivisionError" in reason(database, ids["pink"])


def test_a_row_that_computes_past_its_deadline_fails_and_is_not_tried_forever(database, add, cli, monkeypatch):
    def run(self, session, page):
        if any(publication.abstract == "blue" for publication in page):
            computed, waited = time.thread_time() + 0.3, time.monotonic() + 1.2
            while time.thread_time() < computed:
                pass
            time.sleep(max(waited - time.monotonic(), 0))

    monkeypatch.setattr(CopyColour, "run", run)
    monkeypatch.setattr(CopyColour, "longest_pause", 1)
    red, blue = add("red"), add("blue")
    cli("run", "name_colour"), cli("run", "define_words")
    cli("run", "copy_colour", status=1)
    assert states(database, red) == ALL_DONE
    assert "computed for longer" in reason(database, blue, "copy_colour")


def test_a_hidden_publication_keeps_its_output_and_gets_no_more(database, toy, add, cli):
    id = add("red", "word")
    cli("run", "name_colour")
    change(database, id, hidden=True)
    cli("run", "publications")
    assert (len(toy.asked), publication(database, id).llm_data) == (1, {"colour": "red"})
    change(database, id, hidden=False)
    cli("run", "publications")
    assert states(database, id) == ALL_DONE


def test_an_operator_s_settings_survive_the_sync(toy, cli):
    cli("steps", "set", "name_colour", "model=other", "concurrency=3")
    cli("steps", "disable", "name_colour")
    step = json.loads(cli("steps", "--json").stdout)[0]
    assert (step["model"], step["concurrency"], step["enabled"]) == ("other", 3, False)
    assert "Choose from" in cli("steps", "set", "name_colour", "effort=minimal", status=2).stderr


def test_show_finds_a_publication_by_any_of_its_names(add, cli):
    id = add("red \x1b[2J", pmid="123", doi="10.1000/abc")
    cli("run", "name_colour")
    for name in ("123", "PMID:123", "10.1000/ABC", "https://doi.org/10.1000/abc", f"row:{id}", id):
        shown = json.loads(cli("show", name, "--json").stdout)
        assert (shown["llm_data"], len(shown["calls"])) == ({"colour": "red"}, 1)
    assert "\x1b" not in cli("show", "123").stdout
    assert "No publication" in cli("show", "999", status=1).stderr
