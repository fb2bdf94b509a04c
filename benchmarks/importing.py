"""Time `pipeline import` of a PubMed file into an empty database, beside pubmed_parser only parsing it.

    python -m benchmarks.importing FILE [--peer PYTHON] [--rounds N] [--copies N]

PYTHON is an interpreter that has pubmed-parser, whose wheel also holds a whole NLM update file.
Each tool starts a fresh process; the database is already running. With --copies, that many more copies of the file
follow under other PMIDs, DOIs and titles, to show whether a fuller database makes importing slower.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from isal import igzip

from benchmarks.soa import measure
from pipeline.database import open_database, private_url
from pipeline.database.cluster import Cluster
from pipeline.settings import Settings

PEER = "import sys, pubmed_parser; sum(1 for _ in pubmed_parser.parse_medline_xml(sys.argv[1]))"
IMPORT = [str(Path(sys.executable).with_name("pipeline")), "import"]


def empty_database(home: Path) -> None:
    os.environ["DATABASE_URL"] = private_url(Settings(home=home), "benchmark", fresh=True)
    with open_database(migrate=True):
        pass


def renumbered(file: Path, number: int, copy: Path) -> Path:
    with igzip.open(file) as source, igzip.open(copy, "wb", compresslevel=1) as target:
        while block := source.read(1 << 22) + source.readline():
            target.write(re.sub(rb'<PMID [^>]*>|"doi"[^>]*>10\.|<ArticleTitle>', rb"\g<0>%d" % number, block))
    return copy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--rounds", type=int, default=2, metavar="N")
    parser.add_argument("--copies", type=int, default=0, choices=range(10), metavar="N")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        try:
            for _ in range(arguments.rounds):
                empty_database(home)
                ours = measure(IMPORT, arguments.file)
                print(f"pipeline import  {ours}")
                if arguments.peer:
                    theirs = measure([arguments.peer, "-c", PEER], arguments.file)
                    print(f"pubmed_parser    {theirs}   {theirs.wall / ours.wall:.1f} times as long")
            print(f"importing again  {measure(IMPORT, arguments.file)}")
            for number in range(1, arguments.copies + 1):
                print(
                    f"copy {number}           {measure(IMPORT, renumbered(arguments.file, number, home / 'copy.gz'))}"
                )
        finally:
            Cluster(home).stop()


if __name__ == "__main__":
    main()
