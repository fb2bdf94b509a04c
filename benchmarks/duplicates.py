"""How well duplicates are found: in shuffled orders of import, and with every DOI and PMID taken away.

    python -m benchmarks.duplicates FILE... [--orders N]

The truth is the records' own DOIs and PMIDs: a paper is a PMID, or else a DOI. No database is needed.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from services.sources import formats
from services.sources.matching import title_key
from services.sources.paper import Copy
from services.sources.records import Record
from services.sources.shelf import Shelf


def records_of(path: Path) -> list[Record]:
    with path.open("rb") as stream:
        records = [item for _, item in formats.read(stream) if isinstance(item, Record)]
    return [record for record in records if record.title and (record.pmid or record.doi)]


def identities(records: list[Record]) -> set[str | None]:
    """The versions of one PMID can have a DOI each, and the abstracts of one supplement a PMID each."""
    pmids = {record.doi: record.pmid for record in records if record.doi and record.pmid}
    return {record.pmid or pmids.get(record.doi) or record.doi for record in records}


def score(records: list[Record], *, with_ids: bool) -> tuple[int, int]:
    """The number of rows, and of rows that hold more than one paper."""
    shelf, truth = Shelf([]), {}
    for record in records:
        given = record if with_ids else replace(record, pmid=None, doi=None, accession="")
        copy = Copy(given, "", datetime.min, title_key(given))
        truth[copy] = record
        shelf.place(copy)
    rows = [[truth[copy] for copy in paper.copies] for paper in shelf.papers if not paper.merged_into]
    return len(rows), sum(len(identities(row)) > 1 for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--orders", type=int, default=50, metavar="N")
    arguments = parser.parse_args()

    files = [records_of(path) for path in arguments.files]
    everything = [record for file in files for record in file]
    print(f"{len(everything):,} records of {len(identities(everything)):,} papers")
    shuffler = random.Random(0)
    for with_ids in (True, False):
        orders = (shuffler.sample(files, len(files)) for _ in range(arguments.orders))
        scores = Counter(score([record for file in order for record in file], with_ids=with_ids) for order in orders)
        for (rows, mixed), times in sorted(scores.items()):
            print(f"{'with' if with_ids else 'without':7} IDs: {rows:,} rows, {mixed} false merges, in {times} orders")


if __name__ == "__main__":
    main()
