import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from pipeline import literature
from services.hashing import digest
from services.sources.fetching import pubmed as pubmed_service
from tests.sources.samples import ABSTRACT, article, lines, pubmed, study

KEY = "invented-ncbi-key"


class Services:
    """The three services' replies. `faults` maps a request's number, or its path, to what is sent in its place."""

    def __init__(self):
        self.asked, self.faults, self.waits = [], {}, []
        # Each PMID's day of entry.
        self.days = {pmid: f"2020/01/{min(pmid, 9):02}" for pmid in range(1, 21)}
        self.unsent = set()

    def esearch(self, term, mindate="", maxdate="9", **_):
        low, high = map(int, match.groups()) if (match := re.search(r"(\d+):(\d+)\[uid]", term)) else (0, 10**9)
        found = [str(pmid) for pmid, day in self.days.items() if mindate <= day <= maxdate and low <= pmid <= high]
        found = ["2", "3"] if "[doi]" in term else found
        return {"esearchresult": {"count": str(len(found)), "idlist": found[: pubmed_service.CAP]}}

    def efetch(self, id, **_):
        return pubmed(
            *(
                article(pmid, f"Paper {pmid}", doi=f"10.1000/{pmid}")
                for pmid in id.split(",")
                if pmid not in self.unsent
            )
        )

    def search(self, cursorMark, **_):
        number = {"*": 1, "b": 2}[cursorMark]
        result = {"id": str(number), "source": "MED", "title": f"Paper {number}", "abstractText": ABSTRACT}
        return {"hitCount": 2, "resultList": {"result": [result]}} | ({"nextCursorMark": "b"} if number == 1 else {})

    def studies(self, pageToken=None, **asked):
        if "filter.ids" in asked:
            return {"studies": [study("NCT09000009", "NCT09000001")], "totalCount": 1}
        first = {"studies": [study("NCT09000011")], "totalCount": 2, "nextPageToken": "t"}
        return {"studies": [study("NCT09000012")]} if pageToken else first


@pytest.fixture
def services(monkeypatch):
    services = Services()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            asked = dict(parse_qsl(url.query or self.rfile.read(int(self.headers["content-length"])).decode()))
            name = url.path.strip("/").removesuffix(".fcgi")
            services.asked.append(asked | {"path": self.path})
            fault = services.faults.get(len(services.asked)) or services.faults.get(
                asked.get("id") or asked.get("cursorMark")
            )
            status, reply = fault or (200, getattr(services, name)(**asked))
            self.send_response(status)
            self.send_header("retry-after", "7")
            self.end_headers()
            self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("PUBMED", "EUROPEPMC", "TRIALS"):
            monkeypatch.setenv(f"PIPELINE_{name}_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(literature, "time", SimpleNamespace(sleep=services.waits.append, monotonic=lambda: 0))
        monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=services.waits.append))
        monkeypatch.setattr(pubmed_service, "CAP", 5)
        monkeypatch.setattr(pubmed_service, "BATCH", 2)
        yield services
        server.shutdown()


@pytest.fixture
def fetch(database, cli, services):
    return lambda *arguments, status=0: json.loads(cli("fetch", *arguments, "--json", status=status).stdout)


def test_a_search_past_the_cap_comes_whole_and_at_the_permitted_pace(services, fetch):
    services.faults = {1: (200, {"esearchresult": {"ERROR": "Backend failed"}}), 2: (429, "")}
    counts = fetch("pubmed", "thymoma", "--collection", "review")
    assert (counts["added"], counts["expected"], counts["received"]) == (20, 20, 20)
    assert sum(wait >= 1 / 3 for wait in services.waits) == len(services.asked)
    assert 7 in services.waits


def test_a_stopped_fetch_resumes_and_never_shows_the_key(services, fetch, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    services.days = dict.fromkeys(range(1, 5), "2020/01/01")
    services.faults = {"3,4": (200, f"<eFetchResult><ERROR>Failed: api_key={KEY}</ERROR></eFetchResult>")}
    counts = fetch("pubmed", "thymoma", status=1)
    assert counts["added"] == 2
    assert "Failed: api_key=[key]" in counts["problems"][0]
    assert all(asked["api_key"] == KEY and KEY not in asked["path"] for asked in services.asked)

    services.faults = {len(services.asked) + 2: (200, pubmed(article(3))[:-50])}
    counts = fetch("pubmed", "thymoma")
    assert (counts["read"], counts["received"], counts["expected"]) == (2, 4, 4)


def test_a_shortfall_or_too_large_a_search_fails(services, fetch):
    services.days, services.unsent = dict.fromkeys((1, 2), "2020/01/01"), {"2"}
    assert "counts 2 records, and sent 1" in fetch("pubmed", "thymoma", status=1)["problems"][0]
    assert "--max" in fetch("pubmed", "cancer", "--max", 1, status=1)["problems"][0]


def test_a_search_kept_current_takes_only_what_is_new(services, fetch, cli, rows):
    services.days = {1: "2020/01/01"}
    fetch("pubmed", "thymoma", "--keep-current")
    fetch("europepmc", "not kept")
    services.days[5] = json.loads(cli("fetch", "searches", "--json").stdout)[1]["fetched_at"][:10].replace("-", "/")
    assert cli("fetch", "current").stdout.startswith("pubmed thymoma: 1 read, 1 added")
    cli("fetch", "pubmed", "thymoma", "--no-keep-current")
    assert "No search" in cli("fetch", "current").stdout


def test_missing_abstracts_are_filled_by_pmid_and_doi(fetch, load, rows):
    assert load("pmid,doi,title\n1,,Paper 1\n,10.1000/2,Paper 2\n")["without_abstract"] == 2
    assert fetch("pubmed", "--missing")["updated"] == 2
    assert [(row.pmid, row.abstract) for row in rows()] == [("1", ABSTRACT), ("2", ABSTRACT)]


def test_europe_pmc_resumes_from_its_cursor(services, fetch):
    services.faults = {"b": (200, {"errCode": 404, "errMsg": "Try later"})}
    assert "Try later" in fetch("europepmc", "thymoma", status=1)["problems"][0]
    services.faults = {}
    counts = fetch("europepmc", "thymoma")
    assert (counts["read"], counts["received"], counts["expected"]) == (1, 2, 2)


@pytest.mark.parametrize(
    "last",
    [
        {"nextCursorMark": "b", "resultList": {"result": [{"id": "2", "source": "MED", "title": "Paper 2"}]}},
        {"nextCursorMark": "c", "resultList": {"result": []}},
        {"resultList": {}},
    ],
)
def test_europe_pmc_ends_at_a_repeated_cursor_or_an_empty_page_and_may_overstate(services, fetch, last):
    results = [{"id": str(n), "source": "MED", "title": f"Paper {n}", "pubYear": "2020"} for n in range(101, 201)]
    first = {"nextCursorMark": "b", "resultList": {"result": results}}
    services.faults = {"*": (200, first | {"hitCount": 101}), "b": (200, last | {"hitCount": 101})}
    assert fetch("europepmc", "thymoma")["received"] == 100 + len(last["resultList"].get("result", []))
    assert [(asked["resultType"], asked["cursorMark"]) for asked in services.asked] == [("core", "*"), ("core", "b")]


def test_europe_pmc_is_spared_a_query_too_long_and_finding_nothing_is_explained(services, fetch, cli):
    assert "Split yours" in fetch("europepmc", "thymoma OR " * 150, status=1)["problems"][0]
    assert not services.asked
    services.faults = {"*": (200, {"hitCount": 0, "resultList": {"result": []}})}
    assert "misspelt" in cli("fetch", "europepmc", "TITEL:thymoma").stderr


def test_a_passing_400_or_503_is_tried_again_and_a_refusal_is_not(services, fetch):
    services.days, services.faults = {1: "2020/01/01"}, {1: (503, ""), 3: (400, ""), 5: (400, "Bad query")}
    assert fetch("pubmed", "thymoma")["added"] == 1
    assert "HTTP 400: Bad query" in fetch("trials", "AREA[", status=1)["problems"][0]
    assert len(services.asked) == 5


def test_a_reviews_search_of_many_thousand_characters_is_fetched_and_kept(services, fetch):
    services.days = {1: "2020/01/01"}
    query = " OR ".join(f"{digest(number)}[tiab]" for number in range(300))
    assert fetch("pubmed", query, "--keep-current")["added"] == 1
    assert fetch("pubmed", query, "--new")["read"] == 0


def test_text_that_postgresql_cannot_store_does_not_lose_a_page(services, fetch, rows):
    result = {"id": "1", "source": "MED", "title": "A\0 \ud83d \U0001f600 \\ud83d", "pubYear": "2020"}
    services.faults = {"*": (200, {"hitCount": 1, "resultList": {"result": [result]}})}
    fetch("europepmc", "thymoma")
    assert rows()[0].title == "A \ufffd \U0001f600 \\ud83d"


def test_trials_come_by_search_and_by_the_former_number_that_a_paper_names(services, fetch, load):
    assert fetch("trials", "thymic carcinoma")["added"] == 2
    fetch("trials", "thymic carcinoma", "--new")
    assert "LastUpdatePostDate" in services.asked[-1]["filter.advanced"]
    load(lines({"title": "A trial", "abstract": "Registered as NCT 09000001."}))
    counts = fetch("trials")
    assert (counts["added"], counts["expected"], counts["received"]) == (1, 1, 1)
    assert fetch("trials", "--new")["expected"] == 0
    assert fetch("trials", "NCT09000001,nct09000404", status=1)["received"] == 1
