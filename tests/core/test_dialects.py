import json

import pytest
from aiohttp import web
from pydantic import Field

from models.publication import Publication
from models.workflow_step import WorkflowStep
from pipeline.llm.request import Template
from pipeline.llm.response import read_response
from pipeline.settings import Settings
from pipeline.testing.stand_in import StandIn, error
from services.question import Question, Schema
from services.workflow.registry import Entry
from tests.core.toy_steps import Colour, NameColour, answer_well, publication, reason


class Palette(Schema):
    main: Colour = Field(description="The main one.")
    pattern: int = Field(ge=0)


class Long(NameColour):
    prompt = "Think about colours. " * 300
    answer = Palette


def body(step=Long, **settings):
    template = Template(Entry(step(), WorkflowStep(), frozenset()), Settings(**settings))
    return json.loads(template.request(Question(Publication(id=1), "the document")).body)


def test_openai_gets_a_cache_breakpoint_after_the_fixed_text_and_nothing_that_it_rejects():
    sent = body()
    assert set(sent) == {
        *("model", "store", "messages", "response_format"),
        *("max_completion_tokens", "reasoning_effort", "prompt_cache_options"),
    }
    assert sent["store"] is False and sent["messages"][1] == {"role": "user", "content": "the document"}
    assert sent["messages"][0]["content"][0]["prompt_cache_breakpoint"] == {"mode": "explicit"}
    assert "prompt_cache_breakpoint" not in json.dumps(body(NameColour))


def test_other_servers_see_the_schema_in_the_prompt_with_no_references():
    sent = body(model="qwen3")
    assert set(sent) == {"model", "store", "messages", "response_format", "max_tokens"}
    assert '"colour"' in sent["messages"][0]["content"] and "$ref" not in json.dumps(sent)


def test_azure_gets_no_bounds():
    sent = body(model="my-deployment", openai_base_url="https://mine.openai.azure.com/openai/v1")
    assert sent["response_format"]["json_schema"]["schema"]["properties"]["pattern"] == {"type": "integer"}
    assert "max_completion_tokens" in sent and "prompt_cache_options" not in sent


def test_a_search_answer_is_the_final_message_without_citation_markers():
    def message(text, **more):
        return {"type": "message", "content": [{"type": "output_text", "text": text}], **more}

    output = [message("Let me look.", phase="commentary"), {"type": "web_search_call"}]
    output.append(message('{"id": "NCT1\ue200cite\ue202turn0\ue201"}', phase="final_answer"))
    response = read_response(200, {"output": output, "error": None}, "gpt-6-luna")
    assert (response.answer, response.usage.searches) == ('{"id": "NCT1"}', 1)


def test_a_server_with_no_room_for_the_cap_is_asked_without_one(database, toy, add, cli, monkeypatch):
    monkeypatch.setenv("PIPELINE_MODEL", "qwen3")
    too_long = error(400, None, "This model's maximum context length is 1024 tokens.")
    toy.answer = lambda asked: too_long if "max_tokens" in asked.body or "long" in asked.text else answer_well(asked)
    fits, long = add("red"), add("long")
    cli("run", "name_colour", status=1)
    assert publication(database, fits).llm_data == {"colour": "red"}
    assert "too long for qwen3, and it is never cut" in reason(database, long)


@pytest.mark.usefixtures("toy")
def test_ollama_is_told_not_to_cut_the_prompt(database, add, cli, monkeypatch):
    async def chat(request):
        sent = await request.json()
        assert (sent["truncate"], sent["shift"], sent["format"]["required"]) == (False, False, ["colour"])
        if sent["messages"][1]["content"] == "long":
            return web.json_response({"error": "the input length exceeds the context length"}, status=400)
        return web.json_response({"message": {"content": '{"colour": "red"}'}, "done": True, "done_reason": "stop"})

    async def loaded(request):
        return web.Response(text='{"models":[]}')

    ollama = StandIn(None)
    ollama.app.add_routes([web.post("/api/chat", chat), web.get("/api/ps", loaded)])
    fits, long = add("red"), add("long")
    with ollama:
        monkeypatch.setenv("OPENAI_BASE_URL", ollama.url)
        monkeypatch.setenv("PIPELINE_MODEL", "smol")
        cli("run", "name_colour", status=1)
    assert publication(database, fits).llm_data == {"colour": "red"}
    assert "OLLAMA_CONTEXT_LENGTH" in reason(database, long)
