"""What the three services have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, ClassVar, Protocol, TypeVar

import orjson

from services.errors import PipelineError
from services.sources.records import Placed
from services.text import parse_json

Reply = TypeVar("Reply")

# Steps know no settings and no HTTP, so a session's `info` holds under this key the function that opens the clients.
OPEN_CLIENTS = "open_clients"


class BadReply(Exception):
    """HTTP 200 with something else than what was asked for. Asking again often helps."""


class Refused(PipelineError):
    """The service will not answer this request, however often it is sent."""


class Client(Protocol):
    def ask(self, path: str, parameters: Mapping[str, str | int], read: Callable[[bytes], Reply]) -> Reply:
        """What `read` makes of the reply. Pacing and retries are the client's."""


@dataclass
class Page:
    items: list[Placed]
    # How many records the service says that the whole search has. Some say so only once.
    total: int | None
    # Where to go on after this page.
    position: str
    notes: list[str] = field(default_factory=list)


@dataclass
class Service(ABC):
    client: Client
    title: ClassVar[str]
    # The share by which the service's count is known to overstate what it delivers.
    overstates: ClassVar[float] = 0

    @abstractmethod
    def pages(self, query: str, since: date | None, position: str | None) -> Iterator[Page]:
        """The search's records, from `position` on; with `since`, those added or changed from that day."""


def json_object(body: bytes) -> dict[str, Any]:
    try:
        reply = parse_json(body.decode(errors="replace"))
    except orjson.JSONDecodeError:
        reply = None
    if not isinstance(reply, dict):
        raise BadReply("the reply is cut short or is not JSON")
    return reply
