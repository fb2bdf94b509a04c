"""What each kind of server needs of a request."""

import re
from dataclasses import dataclass
from typing import Any

from pipeline.llm.schema import without, without_references

_AZURE_HOSTS = (".azure.com", ".azure.us", ".azure.cn")
_AZURE_REFUSES = {"pattern", "format", "minItems", "maxItems", "multipleOf"}
_AZURE_REFUSES |= {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}


@dataclass(frozen=True)
class Dialect:
    model: str
    host: str

    @property
    def is_azure(self) -> bool:
        return self.host.endswith(_AZURE_HOSTS)

    @property
    def is_openai(self) -> bool:
        """Told by the model's name, so that a proxy works too. Azure's deployments can have any name."""
        return self.is_azure or re.match(r"gpt-\d|o\d", self.model) is not None

    @property
    def takes_effort(self) -> bool:
        return self.is_openai and not self.model.startswith(("gpt-3", "gpt-4"))

    @property
    def caches_explicitly(self) -> bool:
        """From gpt-5.6, the default caches the whole prompt, document included, at a premium and with no hits."""
        named = re.match(r"gpt-(\d+)(?:\.(\d+))?", self.model)
        return not self.is_azure and named is not None and (int(named[1]), int(named[2] or 0)) >= (5, 6)

    @property
    def cap_field(self) -> str:
        return "max_completion_tokens" if self.is_openai else "max_tokens"

    def schema(self, strict: dict[str, Any]) -> dict[str, Any]:
        """What is left out is still checked when the answer is validated."""
        if self.is_azure:
            return without(strict, _AZURE_REFUSES)
        return strict if self.is_openai else without_references(strict)
