"""Fixtures for tests that replay pytest-recording cassettes.

`--record-mode=rewrite` records them again: from the server in the environment when OPENAI_API_KEY is set, and
otherwise from the stand-in, which replays the `recorded_answers`.
"""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from pipeline.testing.answers import Replay
from pipeline.testing.stand_in import Asked, StandIn

# Read before each test's settings are cleared.
_LIVE = {name: value for name, value in os.environ.items() if name.startswith(("OPENAI_", "PIPELINE_MODEL"))}
_URL = "http://localhost/v1"


@pytest.fixture(scope="session")
def vcr_config() -> dict[str, Any]:
    return {
        "match_on": ["uri", "body"],
        "before_record_request": _reduce_request,
        "before_record_response": _reduce_response,
        "decode_compressed_response": True,
    }


@pytest.fixture
def recorded_answers() -> list[str]:
    """Lines of Batch output files. Override it in a conftest.py."""
    return []


@pytest.fixture
def cassette_model(record_mode: str, recorded_answers: list[str], monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    """Points commands at the model. Use it in a test marked `vcr`."""
    with ExitStack() as stack:
        if record_mode == "none":
            variables = {"OPENAI_BASE_URL": _URL}
        elif "OPENAI_API_KEY" in _LIVE:
            variables = _LIVE
        else:
            variables = {"OPENAI_BASE_URL": stack.enter_context(StandIn(Replay(recorded_answers))).url}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield


def _reduce_request(request: Any) -> Any:
    """Keeps what identifies the question. No header is kept, so no key can be, and no host."""
    body = json.loads(request.body)
    if "model" in body:
        asked = Asked(body, 0)
        request.uri = f"{_URL}/{'responses' if 'input' in body else 'chat/completions'}"
        request.body = json.dumps({"step": asked.step, "question": asked.question_hash, "turn": asked.turn})
        request.headers = {}
    return request


def _reduce_response(response: dict[str, Any]) -> dict[str, Any] | None:
    """An error is not recorded: its message may quote the key."""
    if response["status"]["code"] != 200:
        return None
    return {key: value for key, value in response.items() if key != "url"} | {
        "headers": {"Content-Type": ["application/json"]}
    }
