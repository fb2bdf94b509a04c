"""Requests and responses as the stand-in sees them."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson

from pipeline.llm.request import question_hash


@dataclass(frozen=True)
class Asked:
    """A request as the server got it."""

    body: dict[str, Any]
    size: int
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def messages(self) -> list[dict[str, Any]]:
        return list(self.body.get("messages") or self.body["input"])

    @property
    def _format(self) -> dict[str, Any]:
        return dict(
            self.body["text"]["format"] if "input" in self.body else self.body["response_format"]["json_schema"]
        )

    @property
    def step(self) -> str:
        return str(self._format["name"])

    @property
    def schema(self) -> dict[str, Any]:
        return dict(self._format["schema"])

    @property
    def text(self) -> str:
        content = self.messages[1]["content"]
        return str(content if isinstance(content, str) else content[0]["text"])

    @property
    def turn(self) -> int:
        return int(len(self.messages) > 2)

    @property
    def question_hash(self) -> str:
        content = self.messages[1]["content"]
        urls = [] if isinstance(content, str) else [part["image_url"]["url"] for part in content[1:]]
        return question_hash(self.step, self.text, [b64decode(url.partition(",")[2]) for url in urls])


@dataclass(frozen=True)
class Raw:
    """An HTTP response just as given. With the status 0 the connection is cut."""

    status: int
    body: Any = None
    headers: Mapping[str, str] = field(default_factory=dict)


def error(status: int, code: str | None, message: str = "Something went wrong.", **headers: str) -> Raw:
    body = {"error": {"message": message, "type": code, "code": code}}
    return Raw(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


def completion(asked: Asked, content: str | None, *, finish: str = "stop", refusal: str | None = None) -> Raw:
    """Tokens are counted as four bytes each."""
    read, written = asked.size // 4, len(content or "") // 4
    if "input" in asked.body:
        message = {"type": "message", "content": [{"type": "output_text", "text": content}]}
        usage = {"input_tokens": read, "output_tokens": written}
        return Raw(
            200, {"model": asked.body["model"], "output": [{"type": "web_search_call"}, message], "usage": usage}
        )
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": content, "refusal": refusal},
    }
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    named = {"id": "stand-in", "object": "chat.completion", "created": 0, "model": asked.body["model"]}
    return Raw(200, {**named, "choices": [choice], "usage": usage})


def to_raw(asked: Asked, given: Any) -> Raw:
    if isinstance(given, Raw):
        return given
    return completion(asked, given if isinstance(given, str) else orjson.dumps(given).decode())
