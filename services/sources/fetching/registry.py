"""ClinicalTrials.gov's version 2 API."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from services.sources.fetching.service import BadReply, Page, Service, json_object
from services.sources.formats.json_records import read_document

PAGE_SIZE = 1_000
_IDS_A_REQUEST = 200
_FIELDS = "IdentificationModule,NCTIdAlias,ConditionsModule,DesignModule,ReferencesModule,ConditionBrowseModule"


class ClinicalTrialsGov(Service):
    title = "ClinicalTrials.gov"

    def pages(self, query: str, since: date | None, position: str | None) -> Iterator[Page]:
        changed = {"filter.advanced": f"AREA[LastUpdatePostDate]RANGE[{since},MAX]"} if since else {}
        return self._pages({"query.term": query, **changed}, position)

    def records(self, ids: Sequence[str]) -> Iterator[Page]:
        """A former NCT number is answered under the current one, with the former among its aliases."""
        for start in range(0, len(ids), _IDS_A_REQUEST):
            yield from self._pages({"filter.ids": ",".join(ids[start : start + _IDS_A_REQUEST])}, None)

    def _pages(self, which: dict[str, str], token: str | None) -> Iterator[Page]:
        used = set()
        while token not in used:
            used.add(token)
            paging = {"pageToken": token} if token else {"countTotal": "true"}
            reply = self.client.ask("studies", {**which, **paging, "fields": _FIELDS, "pageSize": PAGE_SIZE}, _reply)
            token = reply.get("nextPageToken")
            yield Page(list(read_document(reply)), reply.get("totalCount"), token or "")
            if not token:
                return


def _reply(body: bytes) -> dict[str, Any]:
    reply = json_object(body)
    if not isinstance(reply.get("studies"), list):
        raise BadReply(str(reply.get("message") or reply.get("error") or "the reply has no list of studies"))
    return reply
