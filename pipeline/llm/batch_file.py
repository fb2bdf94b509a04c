"""OpenAI's Batch file format. A line's custom_id says all that is needed to file its answer, in any database."""

import json
import re
from collections.abc import Collection
from uuid import UUID

import orjson

from pipeline.llm.call import Call
from pipeline.llm.faults import classify
from pipeline.llm.prices import BATCH_SHARE, FREE, find_price
from pipeline.llm.request import Request
from pipeline.llm.response import Response, read_response
from pipeline.settings import Settings
from services.hashing import digest

# Keeps an id within 64 characters.
_STEP_LENGTH = 32
CUSTOM_ID = re.compile(r"(?P<step>\w+)-(?P<question_hash>[0-9a-f]{20})-(?P<version>[0-9a-f]{8})-(?P<turn>[01])")


def custom_id(request: Request) -> str:
    return f"{request.step[:_STEP_LENGTH]}-{request.question_hash}-{request.version}-{request.turn}"


def request_line(request: Request) -> bytes:
    line = {"custom_id": custom_id(request), "method": "POST", "url": f"/v1{request.path}"}
    return orjson.dumps({**line, "body": orjson.Fragment(request.body)}, option=orjson.OPT_APPEND_NEWLINE)


def read_answer_line(line: bytes | str, models: dict[str, str], settings: Settings, batch: UUID | None = None) -> Call:
    """`models` has each step's model. Raises ValueError with what is wrong.

    `batch` is the token of our own batch. Its lines are priced as the model that was asked, whatever they name.
    """
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    if not isinstance(fields, dict) or not (named := CUSTOM_ID.fullmatch(str(fields.get("custom_id")))):
        raise ValueError("it has no custom_id that `pipeline batch export` wrote")
    step, sent = _step_named(named["step"], models), fields.get("response")

    model, key = models[step], settings.api_key
    if isinstance(sent, dict):
        body, status = sent.get("body"), sent.get("status_code")
        if isinstance(body, dict) and isinstance(name := body.get("model"), str) and name and name.isprintable():
            model = model if batch else name
        response = read_response(status if isinstance(status, int) else 200, body, model, key)
    elif isinstance(error := fields.get("error"), dict):
        response = Response.of_fault(classify(200, error, model), key)
    else:
        raise ValueError("it has neither a response nor an error; give the file of answers, not the file of requests")

    return Call.of(
        response,
        # The same line gets the same id, so that importing a file again logs and bills nothing.
        # In another batch it was bought again.
        id=UUID(digest(json.dumps(fields, sort_keys=True) + str(batch or ""), length=32)),
        step=step,
        subject_id=None,
        question_hash=named["question_hash"],
        version=named["version"],
        turn=int(named["turn"]),
        model=model,
        cost_usd=(find_price(model, settings) or FREE).cost(response.usage) * BATCH_SHARE,
        latency_ms=None,
    )


def _step_named(start: str, steps: Collection[str]) -> str:
    for step in steps:
        if step[:_STEP_LENGTH] == start:
            return step
    raise ValueError(f"it answers {start}, which is no model step here")
