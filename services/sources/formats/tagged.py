"""The tagged text of Web of Science, Ovid and EndNote. Each is RIS under other names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from services.sources.formats import ris
from services.sources.records import BadFile, Placed, attempt


@dataclass(frozen=True)
class Dialect:
    # Matches where a record begins.
    start: re.Pattern[str]
    # A line's tag and value.
    tagged: re.Pattern[str]
    # The RIS tag for each tag that is read.
    tags: dict[str, str]
    # The tag that ends a record, if one does.
    end: str | None = None


def _dialect(start: str, tagged: str, pairs: str, end: str | None = None) -> Dialect:
    tags = {pair.partition("=")[0]: pair.rpartition("=")[2] for pair in pairs.split()}
    return Dialect(re.compile(rf"^\ufeff?{start}", re.MULTILINE), re.compile(tagged), tags, end)


_DIALECTS = (
    _dialect(r"PT [A-Z]\s*$", r"([A-Z][A-Z0-9])(?: |$)(.*)", "TI AB AU PY VL PM DI SO=JF BP=SP EP DT=PT UT=AN", "ER"),
    _dialect(r"<\d+\. >", r"([A-Z][A-Z0-9])  -(.*)", "TI AB AU DO DB PM PT UI=AN YR=PY JN=JF AS=JA VO=VL PG=SP"),
    _dialect(
        r"%0 \w", r"%(\S)(?: |$)(.*)", "T=TI X=AB A=AU R=DO D=PY J=JF B=T2 V=VL P=SP M=AN ~=DB W=DP U=UR Z=N1 0=PT 9=M3"
    ),
)


def dialect_of(head: str) -> Dialect | None:
    return next((dialect for dialect in _DIALECTS if dialect.start.search(head)), None)


def read(lines: Iterable[str], dialect: Dialect) -> Iterator[Placed]:
    tags: ris.Tags = defaultdict(list)
    place, line, tag, values = "", "", "", [""]
    for number, line in enumerate(lines, 1):
        if dialect.start.match(line):
            if place:
                yield from attempt(place, ris.items, tags)
            place, tags, values = f"line {number}", defaultdict(list), [""]
        if match := dialect.tagged.match(line.lstrip("\ufeff").rstrip()):
            tag = match[1]
            values = tags[dialect.tags.get(tag, "end" if tag == dialect.end else "")]
            values.append(match[2].strip())
        elif line.strip():
            values[-1] = f"{values[-1]}\n{line.strip()}".lstrip()
    cut_in_text = dialect.tags.get(tag) in ("TI", "AB") and not line.endswith(("\n", "\r"))
    if cut_in_text or (dialect.end and not tags["end"]):
        raise BadFile(f"it ends in the middle of the record at {place}; export it again")
    yield from attempt(place, ris.items, tags)
