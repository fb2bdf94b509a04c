"""Score and time the search for counter-evidence.

    python -m benchmarks.search ABSTRACTS... [--publications N] [--keep]

ABSTRACTS are files or folders for `pipeline import` that hold the papers named in opposing_claims.jsonl. Each line
there has a one-sentence report that opposes a paper, and what `analyze_counterfactuals` made of that sentence. First it
ranks those papers among the real abstracts. Then it adds made-up abstracts until there are N publications, each from
the title and sentences of three real ones, and times the searches. It works in a database of its own. `--keep` leaves
that in place, and a later run with `--keep` then only times the searches.
"""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import func, select, text
from sqlalchemy.orm import Session

from models.bulk import insert_rows
from models.publication import Publication
from pipeline.database import Database, open_database, private_url
from pipeline.logs import configure_logs
from pipeline.settings import Settings
from services.appraisal.counterfactual import ResearchQuestion
from services.appraisal.search import candidates_for, search
from services.appraisal.search_index import index_size, update_index
from services.lookup import find_publication
from services.sources.importing import import_paths

CLAIMS = [json.loads(line) for line in Path(__file__).with_name("opposing_claims.jsonl").read_text().splitlines()]
# The hardest case: each word is in a large share of the papers.
COMMON = {
    "target_claim": "Chemotherapy improves overall survival in patients with advanced cancer.",
    "topic_keywords": ["chemotherapy", "treatment"],
    "search_keywords": [["overall survival", "breast cancer", "randomized trial", "phase 3", "adverse events"]],
}


def questions_of(claim: dict) -> list[ResearchQuestion]:
    unused = {"question": "", "reasoning": "", "claim_number": 1, "priority": "HIGH"}
    return [ResearchQuestion(**unused | claim | {"search_keywords": words}) for words in claim["search_keywords"]]


def score(session: Session) -> None:
    ranks = []
    for claim in CLAIMS:
        wanted, found = find_publication(session, claim["opposes"]).id, candidates_for(session, questions_of(claim), 50)
        ranks.append(found.index(wanted) + 1 if wanted in found else None)
    hits = sum(rank is not None and rank <= 5 for rank in ranks)
    print(f"Among {index_size(session):,} real abstracts, the opposed paper is in the top five ", end="")
    print(f"for {hits} of {len(ranks)} claims\n  its ranks: {ranks}")


def fill(database: Database, publications: int) -> None:
    rng = random.Random(1)
    with database.begin() as session:
        real = session.execute(select(Publication.title, Publication.abstract).order_by(Publication.id)).all()
        papers = [(title, abstract.split(". ")) for title, abstract in real if abstract]
        for start in range(len(real), publications, 5_000):
            rows = []
            for _ in range(min(5_000, publications - start)):
                three = rng.sample(papers, 3)
                sentences = [sentence for _, own in three for sentence in own if rng.random() < 1 / 3]
                rows.append({"title": three[0][0], "abstract": ". ".join(sentences)})
            insert_rows(session, Publication, rows)


def milliseconds(function, *arguments) -> float:
    start = time.perf_counter()
    function(*arguments)
    return (time.perf_counter() - start) * 1000


def measure(session: Session) -> None:
    questions = [question for claim in CLAIMS for question in questions_of(claim)]
    times = [milliseconds(search, session, question, 5) for question in questions]
    print(f"A search over {index_size(session):,} publications: median {statistics.median(times):.0f} ms, ", end="")
    print(f"slowest of {len(times)} {max(times):.0f} ms")
    slowest = max(milliseconds(search, session, *questions_of(COMMON), 5) for _ in range(3))
    print(f"  with only common words: {slowest:.0f} ms")
    print(f"  checking that the index is current, once a page: {milliseconds(update_index, session):.0f} ms")
    same = sum(len({*search(session, q, 5)} & {*search(session, q, 5, pool=10**9)}) for q in questions)
    print(f"  {same} of the {5 * len(questions)} top-five papers are those that scoring every match gives")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("abstracts", nargs="+", type=Path)
    parser.add_argument("--publications", type=int, default=30_000)
    parser.add_argument("--keep", action="store_true")
    arguments = parser.parse_args()
    configure_logs(quiet=True)
    url = private_url(Settings.load(), "search_benchmark", fresh=not arguments.keep)
    with open_database(Settings(database_url=SecretStr(url)), migrate=True) as database, database() as session:
        if not session.scalar(select(func.count(Publication.id))):
            import_paths(database, arguments.abstracts)
            update_index(session)
            score(session)
            fill(database, arguments.publications)
            seconds = milliseconds(update_index, session) / 1000
            print(f"Indexing {index_size(session):,} publications, once: {seconds:.0f} s")
            session.commit()
            # What autovacuum does within a minute or so.
            with session.get_bind().connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
                connection.execute(text("VACUUM ANALYZE"))
        measure(session)
    if not arguments.keep:
        private_url(Settings.load(), "search_benchmark", fresh=True)


if __name__ == "__main__":
    main()
