"""The three classes of error, and how to tell them apart."""

import re
from collections.abc import Mapping
from typing import Any

from services.errors import PipelineError


class PassingFault(Exception):
    """The same request may well succeed later, so it is retried."""

    def __init__(self, message: str, *, shared: bool = False, wait: float = 0) -> None:
        super().__init__(message)
        # A rate limit or a dead connection is never the request's fault, however long it lasts.
        self.shared = shared
        # Seconds that the server asked for.
        self.wait = wait


class ItemFault(Exception):
    """This request cannot succeed. Its row fails and the others go on."""


class TooLong(ItemFault):
    """The request does not fit the model's context."""


class AccountFault(PipelineError):
    """No request can succeed until a person acts. The run stops and blames no row."""


Fault = PassingFault | ItemFault | AccountFault

_MORE_CONTEXT = (
    "Give the server a larger context (OLLAMA_CONTEXT_LENGTH, --ctx-size, --max-model-len) or choose another model."
)
_NO_MONEY = re.compile("insufficient_quota|credit.balance|billing_|spend_limit_exceeded|usage_limit_exceeded")
_BAD_KEY = re.compile("invalid.api.key|api key (is )?not valid|incorrect api key")
_CAP_TOO_HIGH = re.compile(r"at most \d+ completion tokens")
_TOO_LONG = re.compile("context.(length|size|window)|too (long|large)|string_above_max_length")
_THIS_ITEM = re.compile("content_filter|content_policy|bio_policy|invalid_prompt|max_tokens or model output limit")
_EVERY_ITEM = re.compile(r"unsupported|not support|unknown.parameter|unrecognized|schema|response_format|\bmodel\b")


def classify(status: int, error: Mapping[str, Any], model: str) -> Fault:
    """`status` may be 200: some servers report errors that way."""
    message = " ".join(str(error.get("message") or "no message").split())[:500]
    kind = f"{error.get('type')} {error.get('code')}"
    words = f"{kind} {message}".lower()
    said = f"HTTP {status}: {message}"
    if status == 200 and isinstance(error.get("code"), int):
        status = error["code"]

    if status == 402 or _NO_MONEY.search(words if status == 400 else kind):
        return AccountFault(f"The account has no credit or quota left ({said}). Add some, then run again.")
    if status == 404 or "model_not_found" in kind:
        return AccountFault(
            f"The server does not offer {model}, which may be retired ({said}). "
            "Check OPENAI_BASE_URL, and choose a model with PIPELINE_MODEL or `pipeline steps set STEP model=NAME`."
        )
    if status in (401, 403) or _BAD_KEY.search(words):
        return AccountFault(f"The server refused the key ({said}). Check OPENAI_API_KEY.")
    if status == 429 and message.startswith("Request too large"):
        return AccountFault(
            f"One request is over the account's token limit ({said}). Lower the step's max_output_tokens."
        )
    if status == 429 or "rate_limit" in kind:
        return PassingFault(said, shared=True)
    if _CAP_TOO_HIGH.search(words):
        return AccountFault(
            f"The output cap is more than {model} allows ({said}). "
            "Lower it with `pipeline steps set STEP max_output_tokens=N`."
        )
    # A gateway says "too long" of a timeout.
    if status == 413 or (status not in (408, 502, 503, 504) and _TOO_LONG.search(words)):
        return TooLong(f"the prompt is too long for {model}, and it is never cut ({said}). {_MORE_CONTEXT}")
    if _THIS_ITEM.search(words):
        return ItemFault(said)
    if status in (200, 408, 409) or status >= 500:
        return PassingFault(said)
    if status not in (400, 422) or _EVERY_ITEM.search(words):
        return AccountFault(
            f"The server does not take our requests for {model} ({said}). "
            "Check OPENAI_BASE_URL, and the step's model and effort in `pipeline steps`."
        )
    return ItemFault(said)
