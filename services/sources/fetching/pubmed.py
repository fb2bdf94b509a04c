"""PubMed, through NCBI's E-utilities."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from services.sources.fetching.service import BadReply, Page, Refused, Service, json_object
from services.sources.formats import pubmed_xml
from services.sources.records import BadFile, Placed, Record

# A search lists no more PMIDs than this, whatever its count.
CAP = 9_999
BATCH = 200
_DOIS_A_SEARCH = 50
_FIRST_DAY = date(1700, 1, 1)
_LAST_PMID = 10**9


class PubMed(Service):
    title = "PubMed"

    def pages(self, query: str, since: date | None, position: str | None) -> Iterator[Page]:
        # The day of the last change also finds old papers that have just been indexed, corrected or retracted.
        kind, first, last = "mdat" if since else "edat", since or _FIRST_DAY, date.today() + timedelta(days=2)
        found = self._search(query, _between(kind, first, last) if since else {})
        total = int(found["count"])
        yield Page([], total, position or "", _ignored_terms(found))
        listed = found["idlist"] if total <= len(found["idlist"]) else self._list_days(query, kind, first, last)
        pmids = sorted({int(pmid) for pmid in listed if int(pmid) > int(position or 0)})
        yield from self.records([str(pmid) for pmid in pmids])

    def records(self, pmids: Sequence[str]) -> Iterator[Page]:
        for start in range(0, len(pmids), BATCH):
            batch = pmids[start : start + BATCH]
            items = self.client.ask("efetch.fcgi", {"db": "pubmed", "retmode": "xml", "id": ",".join(batch)}, _records)
            # PubMed says nothing about a PMID that it does not know.
            came = {item.pmid for _, item in items if isinstance(item, Record)}
            absent = [pmid for pmid in batch if pmid not in came]
            notes = [f"PubMed sent no record for PMID {', '.join(absent)}."] if absent else []
            yield Page(items, None, batch[-1], notes)

    def best(self, query: str, count: int) -> list[str]:
        """The PMIDs of the best matches, the best first."""
        return list(self._search(query, {"sort": "relevance", "retmax": str(count)})["idlist"])

    def pmids_of(self, dois: Sequence[str]) -> Iterator[str]:
        for start in range(0, len(dois), _DOIS_A_SEARCH):
            terms = (f'"{doi}"[doi]' for doi in dois[start : start + _DOIS_A_SEARCH])
            yield from self._search(" OR ".join(terms), {})["idlist"]

    def _search(self, term: str, more: dict[str, str]) -> dict[str, Any]:
        parameters: dict[str, str | int] = {"db": "pubmed", "retmode": "json", "retmax": CAP, "term": term, **more}
        return self.client.ask("esearch.fcgi", parameters, _search_result)

    def _list_days(self, query: str, kind: str, first: date, last: date) -> Iterator[str]:
        """Halves the range of days until each part is under the cap."""
        found = self._search(query, _between(kind, first, last))
        if int(found["count"]) <= len(found["idlist"]):
            yield from found["idlist"]
        elif first == last:
            yield from self._list_numbers(query, _between(kind, first, last), 1, _LAST_PMID, int(found["count"]))
        else:
            middle = first + (last - first) // 2
            yield from self._list_days(query, kind, first, middle)
            yield from self._list_days(query, kind, middle + timedelta(days=1), last)

    def _list_numbers(self, query: str, day: dict[str, str], low: int, high: int, count: int) -> Iterator[str]:
        """The same by PMID, for a day on which NLM loaded or revised more than the cap."""
        middle = (low + high) // 2
        for first, last in ((low, middle), (middle + 1, high)):
            found = self._search(f"({query}) AND {first}:{last}[uid]", day)
            if int(found["count"]) <= len(found["idlist"]):
                yield from found["idlist"]
            elif int(found["count"]) > last - first + 1:
                raise Refused(f"PubMed will not list all {count:,} records of {day['mindate']}. Narrow the query.")
            else:
                yield from self._list_numbers(query, day, first, last, count)


def _between(kind: str, first: date, last: date) -> dict[str, str]:
    return {"datetype": kind, "mindate": f"{first:%Y/%m/%d}", "maxdate": f"{last:%Y/%m/%d}"}


def _search_result(body: bytes) -> dict[str, Any]:
    _raise_error_in(body)
    reply = json_object(body)
    result: dict[str, Any] = reply.get("esearchresult", {})
    if not str(result.get("count")).isdecimal() or "idlist" not in result or "ERROR" in result:
        raise BadReply(result.get("ERROR") or reply.get("error") or "the reply lists no PMIDs")
    return result


def _ignored_terms(found: dict[str, Any]) -> list[str]:
    lists = found.get("errorlist", {}) | found.get("warninglist", {})
    names = ("phrasesnotfound", "fieldsnotfound", "phrasesignored", "quotedphrasesnotfound")
    return [f"PubMed did not find {term}, and searched without it." for name in names for term in lists.get(name, [])]


def _records(body: bytes) -> list[Placed]:
    _raise_error_in(body)
    try:
        items = list(pubmed_xml.read([body]))
    except BadFile:
        raise BadReply("the reply is cut short or is not PubMed XML") from None
    return [(f"PMID {item.pmid}" if isinstance(item, Record) else place, item) for place, item in items]


def _raise_error_in(body: bytes) -> None:
    if error := re.search(rb"<ERROR>([^<]*)", body):
        raise BadReply(error[1].decode(errors="replace"))
