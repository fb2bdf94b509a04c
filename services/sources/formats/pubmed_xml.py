"""PubMed XML: efetch replies, baseline and update files, and books.

The stream is cut into records before it is parsed. That keeps memory flat, lets one malformed record
fail alone, and spares the parser the reference lists, which are half of the bytes and hold other papers' IDs.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from lxml import etree
from lxml.etree import _Element as Element

from services.sources.formats.pubmed_record import items_of
from services.sources.markup import xml_parser
from services.sources.records import BadFile, BadRecord, Placed, Record, Rejection

MAX_RECORD_BYTES = 50_000_000
RECORD_START = re.compile(rb"<(PubmedArticle|PubmedBookArticle|DeleteCitation|DeleteDocument)[\s>]")
_OPEN = b'<set xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink">'
_UNUSED = (b"History", b"MeshHeadingList", b"ChemicalList", b"KeywordList", b"GrantList")

# A record's tree, and its list of authors as text.
_Parsed = tuple[Element, str] | Rejection


def read(blocks: Iterable[bytes], encoding: str = "utf-8") -> Iterator[Placed]:
    latest, numbers = "", count(1)
    for records in _cut(blocks):
        for parsed in _parse(records, encoding):
            place = f"record {next(numbers)}"
            try:
                items = [parsed] if isinstance(parsed, Rejection) else items_of(*parsed, latest)
            except BadRecord as error:
                items = [Rejection(str(error))]
            for item in items:
                if isinstance(item, Record):
                    latest = max(latest, item.revised)
                yield place, item


def _cut(blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """The records that each block completes."""
    buffer, in_set = b"", None
    for block in blocks:
        buffer += block
        position, records = 0, []
        while start := RECORD_START.search(buffer, position):
            if in_set is None:
                in_set = b"ArticleSet" in buffer[: start.start()]
            closing = b"</" + start[1] + b">"
            end = buffer.find(closing, start.end())
            if end < 0:
                break
            # A record that lacks its end tag must not take the next one with it.
            following = buffer.find(b"<" + start[1] + b">", start.end(), end)
            position = following if following >= 0 else end + len(closing)
            records.append(buffer[start.start() : position])
        yield records
        buffer = buffer[position:]
        if len(buffer) > MAX_RECORD_BYTES:
            raise BadFile(f"a record is larger than {MAX_RECORD_BYTES // 10**6} MB, which is the limit")
    if RECORD_START.search(buffer) or (in_set is not False and not re.search(rb"ArticleSet\s*/?>\s*\Z", buffer)):
        raise BadFile("it ends in the middle, so records are missing; download it again")


def _parse(records: list[bytes], encoding: str) -> list[_Parsed]:
    """All at once; if that fails, one at a time, to find the malformed one."""
    trimmed = [_trim(record) for record in records]
    try:
        root = etree.fromstring(b"".join([_OPEN, *(xml for xml, _ in trimmed), b"</set>"]), xml_parser(encoding))
        return list(zip(root, (authors.decode(encoding, "replace") for _, authors in trimmed), strict=True))
    except (etree.XMLSyntaxError, ValueError) as error:
        if len(records) > 1:
            return [parsed for record in records for parsed in _parse([record], encoding)]
        pmid = re.search(rb"<PMID[^>]*>(\d+)", records[0])
        which, fault = f"PMID {pmid[1].decode()}" if pmid else "it", str(error).partition(", line ")[0]
        return [Rejection(f"{which} is not well-formed XML ({fault}); download it again")]


def _trim(xml: bytes) -> tuple[bytes, bytes]:
    """What the parser needs of a record, and apart from that an article's authors."""
    if not xml.startswith(b"<PubmedArticle"):
        return xml, b""
    xml, authors = _split(_split(xml, b"ReferenceList")[0], b"AuthorList")
    for name in _UNUSED:
        xml, _ = _split(xml, name)
    return xml, authors


def _split(xml: bytes, name: bytes) -> tuple[bytes, bytes]:
    """The record without the elements of this name, which stand together, and those elements."""
    start = xml.find(b"<" + name)
    end = xml.rfind(b"</" + name + b">", start) if start >= 0 else -1
    if end < 0:
        return xml, b""
    return xml[:start] + xml[end + len(name) + 3 :], xml[start:end]
