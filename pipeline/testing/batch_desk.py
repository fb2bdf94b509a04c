"""The Batch API for the stand-in."""

import json
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from aiohttp import web

from pipeline.testing.protocol import Asked, Raw


class BatchDesk:
    """A batch ends when it is first asked about, unless `is_held`."""

    def __init__(self, respond: Callable[[Asked], Raw]) -> None:
        self.files: dict[str, bytes] = {}
        self.batches: dict[str, dict[str, Any]] = {}
        self.is_held = False
        # For the next batches to end: each has its status and how many of its lines were finished.
        self.endings: list[tuple[str, int]] = []
        # A batch of more requests fails as one does that overfills the account's queue.
        self.queue_limit = 50_000
        # So many batches are created without the caller hearing of it.
        self.lost_replies = 0
        self._respond = respond
        self._serial = count(1)
        self.routes = [
            web.post("/v1/files", self._upload),
            web.get("/v1/files/{id}/content", self._download),
            web.delete("/v1/files/{id}", self._delete),
            web.post("/v1/batches", self._create),
            web.get("/v1/batches", self._list),
            web.get("/v1/batches/{id}", self._retrieve),
        ]

    def _keep(self, content: bytes) -> str:
        id = f"file-{next(self._serial)}"
        self.files[id] = content
        return id

    async def _upload(self, request: web.Request) -> web.Response:
        file = (await request.post())["file"]
        assert isinstance(file, web.FileField)
        return web.json_response({"id": self._keep(file.file.read())})

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=_found(self.files, request))

    async def _delete(self, request: web.Request) -> web.Response:
        _found(self.files, request)
        del self.files[request.match_info["id"]]
        return web.json_response({"deleted": True})

    async def _create(self, request: web.Request) -> web.Response:
        id = f"batch-{next(self._serial)}"
        self.batches[id] = {**await request.json(), "id": id, "status": "in_progress", "created_at": int(time.time())}
        if self.lost_replies:
            self.lost_replies -= 1
            raise web.HTTPBadGateway
        return web.json_response(self.batches[id])

    async def _list(self, request: web.Request) -> web.Response:
        batches = [] if "after" in request.query else [*reversed(self.batches.values())]
        return web.json_response({"data": batches, "has_more": False})

    async def _retrieve(self, request: web.Request) -> web.Response:
        batch = _found(self.batches, request)
        if batch["status"] == "in_progress" and not self.is_held:
            batch |= self._end([json.loads(line) for line in self.files[batch["input_file_id"]].splitlines()])
        return web.json_response(batch)

    def _end(self, lines: list[dict[str, Any]]) -> dict[str, Any]:
        if len(lines) > self.queue_limit:
            return {
                "status": "failed",
                "errors": {"data": [{"code": "token_limit_exceeded", "message": "Queue full."}]},
            }
        status, finished = self.endings.pop(0) if self.endings else ("completed", len(lines))
        files: dict[str, list[str]] = {}
        for number, line in enumerate(lines):
            result: dict[str, Any] = {"id": f"line-{number}", "custom_id": line["custom_id"]}
            if number < finished:
                raw = self._respond(Asked(line["body"], len(json.dumps(line["body"], separators=(",", ":")))))
                result |= {"response": {"status_code": raw.status, "body": raw.body}, "error": None}
            else:
                result |= {"response": None, "error": {"code": f"batch_{status}", "message": "Not finished."}}
            is_good = number < finished and raw.status == 200
            files.setdefault("output_file_id" if is_good else "error_file_id", []).insert(0, json.dumps(result))
        return {"status": status, **{name: self._keep("\n".join(file).encode()) for name, file in files.items()}}


def _found(things: dict[str, Any], request: web.Request) -> Any:
    if request.match_info["id"] not in things:
        raise web.HTTPNotFound
    return things[request.match_info["id"]]
