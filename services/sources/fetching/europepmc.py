"""Europe PMC's REST search."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from services.sources.fetching.service import BadReply, Page, Refused, Service, json_object
from services.sources.formats.json_records import read_document

PAGE_SIZE = 1_000
_LONGEST_QUERY = 1_400


class EuropePmc(Service):
    title = "Europe PMC"
    overstates = 0.01

    def pages(self, query: str, since: date | None, position: str | None) -> Iterator[Page]:
        if len(query) > _LONGEST_QUERY:
            raise Refused(f"Europe PMC takes queries of up to {_LONGEST_QUERY:,} characters. Split yours in two.")
        if since:
            days = f"[{since} TO {date.today() + timedelta(days=2)}]"
            query = f"({query}) AND (FIRST_IDATE:{days} OR UPDATE_DATE:{days})"
        cursor, used = position or "*", set()
        # The last page has no cursor, or the same one again, or no results.
        while cursor and cursor not in used:
            used.add(cursor)
            parameters = {"query": query, "format": "json", "resultType": "core", "cursorMark": cursor}
            reply = self.client.ask("search", {**parameters, "pageSize": PAGE_SIZE}, _reply)
            results = reply["resultList"].get("result") or []
            cursor = reply.get("nextCursorMark", "") if results else ""
            notes = [] if reply["hitCount"] or since else ["Europe PMC also finds nothing when a field is misspelt."]
            yield Page(list(read_document(results)), reply["hitCount"], cursor, notes)


def _reply(body: bytes) -> dict[str, Any]:
    reply = json_object(body)
    if "errCode" in reply:
        raise BadReply(f"{reply.get('errMsg', 'error')} (code {reply['errCode']})")
    if not isinstance(reply.get("resultList"), dict) or not isinstance(reply.get("hitCount"), int):
        raise BadReply("the reply has no list of results")
    return reply
