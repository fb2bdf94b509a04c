"""A server on loopback that speaks OpenAI's protocol and answers as it is told."""

import asyncio
import inspect
import json
import threading
from collections.abc import Callable
from typing import Any, Self

import orjson
from aiohttp import web

from pipeline.testing.batch_desk import BatchDesk
from pipeline.testing.protocol import Asked, Raw, completion, error, to_raw

__all__ = ["Asked", "Raw", "StandIn", "completion", "error", "to_raw"]


class StandIn:
    """`answer` is given each request and returns the answer as JSON or text, or a Raw. It may be async."""

    def __init__(self, answer: Callable[[Asked], Any], *, port: int = 0, keeps_requests: bool = True) -> None:
        self.answer = answer
        self.asked: list[Asked] = []
        self.models = ["gpt-6-luna", "gpt-6.1-terra"]
        self.app = web.Application(client_max_size=250 * 2**20)
        self.app.add_routes([web.post(f"/v1/{path}", self._respond) for path in ("chat/completions", "responses")])
        self.app.add_routes([web.get("/v1/models", self._list_models)])
        self.desk = BatchDesk(self._respond_in_batch)
        self.app.add_routes(self.desk.routes)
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

    def _respond_in_batch(self, asked: Asked) -> Raw:
        self.asked.append(asked)
        return to_raw(asked, self.answer(asked))

    async def _list_models(self, request: web.Request) -> web.Response:
        return web.json_response({"object": "list", "data": [{"id": name, "object": "model"} for name in self.models]})
