"""Sends one request, once."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pipeline.llm.faults import AccountFault, PassingFault
from pipeline.llm.request import Request
from pipeline.llm.response import Response, read_response
from pipeline.settings import Settings, is_loopback

if TYPE_CHECKING:
    from openai import AsyncOpenAI

NO_MODEL = """No model is configured. Choose one way, in the environment or in a .env file:
  OpenAI               OPENAI_API_KEY=...
  Your own server      OPENAI_BASE_URL=http://localhost:11434/v1 PIPELINE_MODEL=NAME
  Files, with no key   pipeline batch export STEP -o requests.jsonl, then pipeline batch import answers.jsonl
  Just looking         pipeline demo"""


class Unreachable(PassingFault):
    """No connection could be made."""


def require_model(settings: Settings) -> None:
    if not (settings.openai_api_key or settings.openai_base_url):
        raise AccountFault(NO_MODEL)


class Transport:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._key = settings.openai_api_key.get_secret_value().strip() if settings.openai_api_key else None

    @cached_property
    def sdk(self) -> "AsyncOpenAI":
        """Imported on the first call, as that takes half a second."""
        import httpx2
        from openai import AsyncOpenAI, DefaultAioHttpClient

        require_model(self.settings)
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise AccountFault("OPENAI_API_KEY holds a character that no key has. Copy the key again.")
        http = DefaultAioHttpClient(
            # The runner limits concurrency. A proxy or a redirect must not take a document to another host.
            limits=httpx2.Limits(max_connections=100_000, keepalive_expiry=4),
            follow_redirects=False,
            trust_env=not is_loopback(self.settings.model_host),
        )
        return AsyncOpenAI(
            api_key=self._key or "none",
            base_url=self.settings.base_url,
            # The SDK's own retries would hide attempts from the log, and repeat quota errors.
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=10),
            http_client=http,
        )

    async def send(self, request: Request) -> Response:
        sdk = self.sdk
        import httpx2
        import openai

        try:
            async with asyncio.timeout(self.settings.call_timeout):
                # The low-level call skips the SDK's request and response models, which cost more than all the rest.
                reply = await sdk.post(request.path, cast_to=httpx2.Response, content=request.body)
        except openai.APIStatusError as error:
            reply = error.response
        except TimeoutError:
            return Response.of_fault(PassingFault(f"no answer within {self.settings.call_timeout:g} s"))
        except openai.APIConnectionError as error:
            return Response.of_fault(_connection_fault(error), self._key)

        response = read_response(reply.status_code, _parse(reply.content), request.model, self._key)
        if isinstance(response.fault, PassingFault):
            response.fault.wait = _asked_wait(reply.headers)
        return response

    async def offered_models(self) -> dict[str, Any]:
        """What the server says of each, by name. This call is free."""
        import openai

        try:
            return {model.id: model.model_dump() async for model in self.sdk.models.list(timeout=15)}
        except openai.APIError as error:
            said = Response.of_fault(PassingFault(error.message), self._key).error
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


def _asked_wait(headers: Mapping[str, str]) -> float:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return 0
