"""Reads what a server sent back, live or in a batch file. Nothing about its shape is taken on trust."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from models.llm_call import Outcome
from pipeline.llm.faults import Fault, ItemFault, PassingFault, classify

# PostgreSQL stores neither a NUL nor half a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Web search leaks these citation markers into strings.
_CITATION = re.compile(r"\ue200[^\ue201\"]*\ue201|[\ue200-\ue202]|\\ue200[^\"]*?\\ue201|\\ue20[012]")
_KEY = re.compile(r"\bsk-[\w*-]{4,}")
_MISSHAPEN = (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError)


@dataclass(frozen=True, slots=True)
class Usage:
    # Cached and cache-write tokens are among the input tokens.
    input_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    searches: int = 0


class Limits(NamedTuple):
    requests_per_minute: float | None = None
    tokens_per_minute: float | None = None


@dataclass(slots=True)
class Response:
    outcome: Outcome
    answer: str | None = None
    error: str | None = None
    usage: Usage = field(default_factory=Usage)
    # Set when the server sent no completion.
    fault: Fault | None = None
    limits: Limits = field(default_factory=Limits)
    # The service tier that the server says it used.
    tier: object = None

    @staticmethod
    def of_fault(fault: Fault, key: str | None = None) -> "Response":
        """Servers echo keys in their error messages."""
        message = str(fault).replace(key, "[key]") if key and len(key) > 7 else str(fault)
        fault.args = (_storable(_KEY.sub("[key]", message)),)
        if isinstance(fault, ItemFault):
            return Response(Outcome.REFUSED, error=f"The server refused the request: {fault}", fault=fault)
        return Response(Outcome.ERROR, error=str(fault), fault=fault)


def read_response(status: int, body: Any, model: str, key: str | None = None) -> Response:
    """`body` is the parsed JSON, or the text where it was no JSON."""
    response = _read_outcome(status, body, model, key)
    # Apart, since a reply that holds no answer may be billed, and an answer is good whatever its counts.
    with suppress(*_MISSHAPEN):
        response.usage = _read_usage(body)
        response.tier = body.get("service_tier")
    return response


def _read_outcome(status: int, body: Any, model: str, key: str | None) -> Response:
    error = body.get("error") if isinstance(body, dict) else body
    if status != 200 or error:
        found = error or body
        return Response.of_fault(classify(status, found if isinstance(found, dict) else {"message": found}, model), key)
    try:
        text, refusal, finish = _read_search(body) if "output" in body else _read_chat(body)
        text = _storable(text or "")
    except _MISSHAPEN:
        return Response.of_fault(PassingFault("HTTP 200 with a body that is no completion"))

    if refusal or finish == "content_filter":
        said = _storable(str(refusal or "its content filter stopped the answer"))[:500]
        return Response(Outcome.REFUSED, text or None, f"The model refused: {said}")
    if finish in ("length", "max_output_tokens"):
        remedy = "Raise the cap with `pipeline steps set STEP max_output_tokens=N`, then `pipeline retry STEP`."
        return Response(Outcome.CUT_OFF, text, f"The answer was cut off: it reached the output cap. {remedy}")
    return Response(Outcome.ANSWERED, text)


def _read_chat(body: Any) -> tuple[Any, Any, Any]:
    choice = body["choices"][0]
    if isinstance(content := choice["message"].get("content"), list):
        # Some servers send parts, with the model's reasoning among them.
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return content, choice["message"].get("refusal"), choice.get("finish_reason")


def _read_search(body: Any) -> tuple[Any, Any, Any]:
    # Other messages are commentary.
    final = [i for i in body["output"] if i["type"] == "message" and i.get("phase") in (None, "final_answer")]
    parts = [part for item in final for part in item["content"]]
    text, refusal = ("".join(part.get(key) or "" for part in parts) for key in ("text", "refusal"))
    return _CITATION.sub("", text), refusal, (body.get("incomplete_details") or {}).get("reason")


def _read_usage(body: Any) -> Usage:
    usage = body.get("usage") or {}
    details = usage.get("prompt_tokens_details") or usage.get("input_tokens_details") or {}
    counts = (
        usage.get("prompt_tokens") or usage.get("input_tokens"),
        details.get("cached_tokens"),
        details.get("cache_write_tokens"),
        usage.get("completion_tokens") or usage.get("output_tokens"),
        sum(item["type"] == "web_search_call" for item in body.get("output", ())),
    )
    return Usage(*(min(max(int(count or 0), 0), 10**9) for count in counts))


def _storable(text: str) -> str:
    """Escapes the characters instead of dropping them, so that a corrupt answer still reads as corrupt."""
    if text.isascii() and "\x00" not in text:
        return text
    return _UNSTORABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
