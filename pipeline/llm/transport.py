"""Sends one request, once."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pipeline.llm.dialect import Dialect
from pipeline.llm.faults import AccountFault, PassingFault, TooLong
from pipeline.llm.ollama import from_ollama, to_ollama
from pipeline.llm.request import Request
from pipeline.llm.response import Limits, Response, read_response
from pipeline.settings import Settings, is_loopback

if TYPE_CHECKING:
    from openai import AsyncOpenAI

NO_MODEL = """No model is configured. Choose one way, in the environment or in a .env file:
  OpenAI               OPENAI_API_KEY=...
  Your own server      OPENAI_BASE_URL=http://localhost:11434/v1 PIPELINE_MODEL=NAME
  Files, with no key   pipeline batch export STEP -o requests.jsonl, then pipeline batch import answers.jsonl
  Just looking         pipeline demo"""
_FLEX_PATIENCE = 1.5


class Unreachable(PassingFault):
    """No connection could be made."""


def require_model(settings: Settings) -> None:
    if not settings.has_model:
        raise AccountFault(NO_MODEL)


def client_options(settings: Settings) -> dict[str, Any]:
    require_model(settings)
    key = settings.api_key or "none"
    if not (key.isascii() and key.isprintable()):
        raise AccountFault("OPENAI_API_KEY holds a character that no key has. Copy the key again.")
    # The SDK's own retries would hide attempts from the log, and repeat quota errors.
    return {"api_key": key, "base_url": settings.base_url, "max_retries": 0}


class Transport:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._host = settings.model_host
        self._root = settings.base_url.rstrip("/").removesuffix("/v1")
        self._is_ollama: bool | None = None

    @cached_property
    def sdk(self) -> "AsyncOpenAI":
        """Imported on the first call, as that takes half a second."""
        import httpx2
        from openai import AsyncOpenAI, DefaultAioHttpClient

        options = client_options(self.settings)
        http = DefaultAioHttpClient(
            # The runner limits concurrency. A proxy or a redirect must not take a document to another host.
            limits=httpx2.Limits(max_connections=100_000, keepalive_expiry=4),
            follow_redirects=False,
            trust_env=not is_loopback(self._host),
        )
        return AsyncOpenAI(**options, timeout=httpx2.Timeout(None, connect=10), http_client=http)

    async def send(self, request: Request) -> Response:
        response = await self._send(request)
        if isinstance(response.fault, TooLong) and not self._is_ollama and b'"max_tokens":' in request.body:
            # vLLM refuses, unread, a prompt that leaves less room than the cap. Without one it uses what room is left.
            body = {name: value for name, value in json.loads(request.body).items() if name != "max_tokens"}
            return await self._send(replace(request, body=json.dumps(body).encode()))
        return response

    async def _send(self, request: Request) -> Response:
        sdk = self.sdk
        import httpx2
        import openai

        path, content, translate = request.path, request.body, False
        seconds = self.settings.call_timeout * (_FLEX_PATIENCE if request.is_flex else 1)
        try:
            async with asyncio.timeout(seconds):
                if translate := await self._goes_to_ollama(request):
                    path, content = f"{self._root}/api/chat", to_ollama(content)
                # The low-level call skips the SDK's request and response models, which cost more than all the rest.
                reply = await sdk.post(path, cast_to=httpx2.Response, content=content)
        except openai.APIStatusError as error:
            reply = error.response
        except TimeoutError:
            return Response.of_fault(PassingFault(f"no answer within {seconds:g} s"))
        except openai.APIConnectionError as error:
            return Response.of_fault(_connection_fault(error), sdk.api_key)

        body = _parse(reply.content)
        response = read_response(
            reply.status_code, from_ollama(body) if translate else body, request.model, sdk.api_key
        )
        headers = dict(reply.headers.items())
        response.limits = Limits(_limit(headers, "requests"), _limit(headers, "tokens", "project-tokens"))
        if isinstance(response.fault, PassingFault):
            response.fault.wait = _asked_wait(headers)
            if headers.get("x-should-retry") == "false":
                response.fault = AccountFault(f"The server says not to try again ({response.fault}).")
        return response

    async def _goes_to_ollama(self, request: Request) -> bool:
        if request.path != "/chat/completions" or Dialect(request.model, self._host).is_openai:
            return False
        if self._is_ollama is None:
            import httpx2
            import openai

            try:
                reply = await self.sdk.get(f"{self._root}/api/ps", cast_to=httpx2.Response)
            except openai.APIStatusError as error:
                reply = error.response
            self._is_ollama = reply.content.startswith(b'{"models":')
        return self._is_ollama

    async def offered_models(self) -> dict[str, Any]:
        """What the server says of each, by name. This call is free."""
        import openai

        try:
            return {model.id: model.model_dump() async for model in self.sdk.models.list(timeout=15)}
        except openai.APIError as error:
            said = Response.of_fault(PassingFault(error.message), self.sdk.api_key).error
            remedy = "Check OPENAI_BASE_URL and OPENAI_API_KEY"
            raise AccountFault(f"{self.settings.model_host} did not list its models ({said}). {remedy}.") from None

    async def close(self) -> None:
        if "sdk" in self.__dict__:
            await self.sdk.close()


def _connection_fault(error: BaseException) -> PassingFault:
    """Told by aiohttp's own exception: the SDK reports a cut connection as a failure to connect."""
    import aiohttp

    while error.__cause__ and not isinstance(error, aiohttp.ClientError):
        error = error.__cause__
    said = f"{type(error).__name__}: {error}"
    if isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        return Unreachable(said, shared=True)
    return PassingFault(said)


def _parse(content: bytes) -> Any:
    try:
        # Unlike orjson, this takes half a surrogate pair, so that such an answer is still logged and priced.
        return json.loads(content)
    except (ValueError, RecursionError):
        return content.decode(errors="replace")


def _limit(headers: Mapping[str, str], *kinds: str) -> float | None:
    stated = (headers.get(f"x-ratelimit-limit-{kind}", "") for kind in kinds)
    return min((float(value) for value in stated if value.isdecimal() and int(value)), default=None)


def _asked_wait(headers: Mapping[str, str]) -> float:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return 0
