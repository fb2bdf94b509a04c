"""HTTP to PubMed, Europe PMC and ClinicalTrials.gov: paced, retried, and with the key kept out of messages."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version

import httpx2
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from pipeline.settings import Settings
from services.errors import PipelineError
from services.sources.fetching.service import BadReply, Client, Refused, Reply

ATTEMPTS = 5
_LONGEST_WAIT = 120


class _Busy(BadReply):
    def __init__(self, response: httpx2.Response) -> None:
        super().__init__(f"HTTP {response.status_code}")
        asked = response.headers.get("retry-after", "")
        self.wait = min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else 0


@dataclass
class _Client:
    http: httpx2.Client
    name: str
    url: str
    per_second: float
    retry_wait: float
    # NCBI's requests are posted: lists of PMIDs are long, and an address ends up in logs, with the key in it.
    posted: Mapping[str, str] | None = field(default=None, repr=False)
    _next_at: float = 0

    def ask(self, path: str, parameters: Mapping[str, str | int], read: Callable[[bytes], Reply]) -> Reply:
        passing = (BadReply, httpx2.RequestError)
        retrying = Retrying(
            retry=retry_if_exception_type(passing), stop=stop_after_attempt(ATTEMPTS), wait=self._wait, reraise=True
        )
        try:
            return retrying(lambda: read(self._send(path, parameters)))
        except passing as error:
            said = self._quote(str(error) or type(error).__name__)
            raise PipelineError(f"{self.name} failed {ATTEMPTS} times: {said}.") from None

    def _send(self, path: str, parameters: Mapping[str, str | int]) -> bytes:
        time.sleep(max(self._next_at - time.monotonic(), 0))
        self._next_at = time.monotonic() + 1 / self.per_second
        url = f"{self.url.rstrip('/')}/{path}"
        if self.posted is None:
            response = self.http.get(url, params=parameters)
        else:
            response = self.http.post(url, data={**parameters, **self.posted})
        status = response.status_code
        # efetch answers 400 now and then to a request that it takes a moment later.
        if status in (408, 429) or status >= 500 or (status == 400 and path.startswith("efetch")):
            raise _Busy(response)
        if status != 200:
            raise Refused(
                f"{self.name} refused the request with HTTP {status}: {self._quote(response.text)}. "
                "Check the query, the key and the service's address."
            )
        return response.content

    def _wait(self, state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        return max(self.retry_wait * 2.0 ** (state.attempt_number - 1), error.wait if isinstance(error, _Busy) else 0)

    def _quote(self, said: str) -> str:
        """NCBI's errors repeat the request, key and all."""
        if key := (self.posted or {}).get("api_key"):
            said = said.replace(key, "[key]")
        return " ".join(said.split())[:300].rstrip(".")


@contextmanager
def open_clients(settings: Settings) -> Iterator[Mapping[str, Client]]:
    key = {"api_key": settings.ncbi_api_key.get_secret_value()} if settings.ncbi_api_key else {}
    wait = settings.retry_wait
    with httpx2.Client(timeout=120, headers={"user-agent": f"pipeline/{version('pipeline')}"}) as http:
        yield {
            # A little under NCBI's 3 and 10 a second, since requests do not arrive as evenly as they leave.
            "pubmed": _Client(
                http, "PubMed", settings.pubmed_url, 9 if key else 2.7, wait, {"tool": "pipeline", **key}
            ),
            "europepmc": _Client(http, "Europe PMC", settings.europepmc_url, 5, wait),
            "trials": _Client(http, "ClinicalTrials.gov", settings.trials_url, 0.8, wait),
        }
