"""Time `pipeline protocol soa` on whole PDFs, beside Camelot's lattice method on the same PDFs.

    python -m benchmarks.soa PDF... [--camelot PYTHON] [--compare N]

PYTHON is an interpreter that has camelot-py. Both tools start a fresh process and are told no pages.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

CAMELOT = "import sys, camelot; camelot.read_pdf(sys.argv[1], pages='all', flavor='lattice')"
SOA = [str(Path(sys.executable).with_name("pipeline")), "protocol", "soa"]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:6.1f} s wall {self.cpu:6.1f} s CPU {self.megabytes:5.0f} MB"


def measure(command: list[str], pdf: Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([*command, str(pdf)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        print(f"  {Path(command[0]).name} found no schedule in {pdf}, or failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def repeated(pdf: Path, times: int, folder: Path) -> Path:
    source, copy = pdfium.PdfDocument(pdf), pdfium.PdfDocument.new()
    for _ in range(times):
        copy.import_pages(source)
    copy.save(folder / "repeated.pdf")
    return folder / "repeated.pdf"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pdfs", nargs="+", type=Path, metavar="PDF")
    parser.add_argument("--camelot", metavar="PYTHON")
    parser.add_argument("--compare", type=int, default=1, metavar="N", help="run Camelot on the N longest (default 1)")
    arguments = parser.parse_args()

    pages = {pdf: len(pdfium.PdfDocument(pdf)) for pdf in arguments.pdfs}
    longest = sorted(pages, key=pages.__getitem__, reverse=True)
    for rank, pdf in enumerate(longest):
        ours = measure(SOA, pdf)
        print(f"{f'{pdf.parent.name}/{pdf.name}':32} {pages[pdf]:5} pages {ours}")
        if arguments.camelot and rank < arguments.compare:
            theirs = measure([arguments.camelot, "-c", CAMELOT], pdf)
            print(f"{'  Camelot':44} {theirs}  {theirs.wall / ours.wall:.1f} times as long")
    with tempfile.TemporaryDirectory() as folder:
        tenfold = measure(SOA, repeated(longest[0], 10, Path(folder)))
    print(f"{'the longest, ten times over':32} {10 * pages[longest[0]]:5} pages {tenfold}")


if __name__ == "__main__":
    main()
