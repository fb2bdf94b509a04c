"""A server on loopback that speaks OpenAI's protocol and answers as it is told."""

import asyncio
import inspect
import json
import threading
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import orjson
from aiohttp import web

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


class StandIn:
    """`answer` is given each request and returns the answer as JSON or text, or a Raw. It may be async."""

    def __init__(self, answer: Callable[[Asked], Any], *, port: int = 0, keeps_requests: bool = True) -> None:
        self.answer = answer
        self.asked: list[Asked] = []
        self.models = ["gpt-6-luna", "gpt-6.1-terra"]
        self.app = web.Application(client_max_size=250 * 2**20)
        self.app.add_routes([web.post(f"/v1/{path}", self._respond) for path in ("chat/completions", "responses")])
        self.app.add_routes([web.get("/v1/models", self._list_models)])
        self._port = port
        self._keeps_requests = keeps_requests

    def __enter__(self) -> Self:
        """Serves from a thread of its own, at `url`."""
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(self.app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=2_048).start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _respond(self, request: web.Request) -> web.Response:
        sent = await request.read()
        asked = Asked(orjson.loads(sent), len(sent), request.headers)
        if self._keeps_requests:
            self.asked.append(asked)
        given = self.answer(asked)
        raw = to_raw(asked, await given if inspect.isawaitable(given) else given)
        if not raw.status and request.transport:
            request.transport.abort()
        body = raw.body if isinstance(raw.body, str) else json.dumps(raw.body)
        return web.Response(status=raw.status or 500, text=body, headers=raw.headers, content_type="application/json")

    async def _list_models(self, request: web.Request) -> web.Response:
        return web.json_response({"object": "list", "data": [{"id": name, "object": "model"} for name in self.models]})
