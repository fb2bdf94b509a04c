"""OpenAI's Batch API. Each method raises a PassingFault or an AccountFault when the server does not oblige."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any
from uuid import UUID

from pipeline.llm.faults import AccountFault, PassingFault
from pipeline.llm.response import Response, read_response
from pipeline.llm.transport import client_options
from pipeline.settings import Settings, is_loopback

if TYPE_CHECKING:
    from openai import OpenAI
    from openai.types import Batch

MOST_REQUESTS = 50_000
MOST_BYTES = 200 * 10**6
ENDED = ("completed", "failed", "expired", "cancelled")


class BatchApi:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _sdk(self) -> "OpenAI":
        from openai import DefaultHttpxClient, OpenAI

        http = DefaultHttpxClient(follow_redirects=False, trust_env=not is_loopback(self._settings.model_host))
        return OpenAI(**client_options(self._settings), timeout=self._settings.call_timeout, http_client=http)

    def upload(self, lines: IO[bytes]) -> str:
        lines.seek(0)
        with self._faults():
            return self._sdk.files.create(file=("requests.jsonl", lines), purpose="batch").id

    def create(self, file_id: str, path: str, token: UUID) -> "Batch":
        endpoint: Any = f"/v1{path}"
        with self._faults():
            return self._sdk.batches.create(
                input_file_id=file_id, endpoint=endpoint, completion_window="24h", metadata={"pipeline": str(token)}
            )

    def find(self, token: UUID, since: datetime) -> "Batch | None":
        """The batch that was created with this token, if one was. The newest are listed first."""
        with self._faults():
            for batch in self._sdk.batches.list(limit=100):
                if (batch.metadata or {}).get("pipeline") == str(token):
                    return batch
                # A day's margin for the difference between the clocks.
                if batch.created_at < since.timestamp() - 86_400:
                    break
        return None

    def retrieve(self, batch_id: str) -> "Batch | None":
        from openai import NotFoundError

        with self._faults(), suppress(NotFoundError):
            return self._sdk.batches.retrieve(batch_id)
        return None

    def lines(self, file_id: str) -> Iterator[bytes]:
        """None if the file is gone."""
        from openai import NotFoundError

        with TemporaryFile() as file:
            with (
                self._faults(),
                suppress(NotFoundError),
                self._sdk.files.with_streaming_response.content(file_id) as got,
            ):
                file.writelines(got.iter_bytes())
            file.seek(0)
            yield from file

    def delete(self, file_id: str) -> None:
        from openai import NotFoundError

        with self._faults(), suppress(NotFoundError):
            self._sdk.files.delete(file_id)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        import httpx2
        import openai

        try:
            yield
        except openai.APIStatusError as error:
            read = read_response(error.status_code, {"error": error.body}, "the Batch API", self._sdk.api_key)
            raise read.fault if isinstance(read.fault, PassingFault) else AccountFault(read.error) from None
        except (openai.APIError, httpx2.HTTPError) as error:
            raise PassingFault(f"{Response.of_fault(PassingFault(repr(error)), self._sdk.api_key).error}") from None
