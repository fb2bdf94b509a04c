"""Tell a file's format from its content, and read it."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import chain
from typing import IO

from isal import isal_zlib

from services.sources import fields
from services.sources.formats import endnote_xml, jats, json_records, medline, pubmed_xml, ris, table, tagged
from services.sources.records import BadFile, Item, Placed, Record, Rejection, UnknownFormat, attempt
from services.text import ARCHIVE, WORKBOOK, decode, lines_of, other_than_text

# PubMed XML is streamed and has no limit; the other formats are read whole.
MAX_BYTES = 500_000_000
_BLOCK = 1 << 20
_KNOWN = "PubMed XML, MEDLINE, RIS, JATS, JSON, JSON Lines, or a table with a Title, Abstract, PMID or DOI column"

_BIBTEX = re.compile(r"^@\w+ ?\{[^\n]*,[\s\w-]+=", re.MULTILINE)
_IDENTIFIER = re.compile(r"[1-9]\d{0,8}|(?:\S*doi\S*[:/])?10\.\d+/\S+", re.IGNORECASE)


def read(stream: IO[bytes], progress: Callable[[int], object] = lambda size: None) -> Iterator[Placed]:
    """Yield the items of one file, and raise `BadFile` where it stops being readable."""
    try:
        rest = _blocks(stream, progress)
        head = next(rest, b"")
        blocks = chain([head], rest)
        if head.startswith(b"\x1f\x8b"):
            yield from _read_blocks(_unzipped(blocks))
        else:
            yield from _read_blocks(blocks)
    except (EOFError, zlib.error, isal_zlib.error, zipfile.BadZipFile) as error:  # type: ignore[misc]
        raise BadFile(f"its compressed data is cut short or damaged ({error}); download it again") from error


def _blocks(stream: IO[bytes], progress: Callable[[int], object]) -> Iterator[bytes]:
    while block := stream.read(_BLOCK):
        progress(len(block))
        yield block


def _unzipped(blocks: Iterator[bytes]) -> Iterator[bytes]:
    inflater = isal_zlib.decompressobj(wbits=31)
    for block in blocks:
        while block:
            if inflater.eof:
                inflater = isal_zlib.decompressobj(wbits=31)
            yield inflater.decompress(block, _BLOCK)
            block = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
    yield inflater.flush()
    if not inflater.eof:
        raise EOFError("no end marker")


def _read_blocks(blocks: Iterator[bytes]) -> Iterator[Placed]:
    head = next(blocks)
    blocks = chain([head], blocks)
    if re.match(rb"<[?!A-Za-z]", head.lstrip(b"\xef\xbb\xbf \t\r\n")):
        declared = re.match(rb"[^>]*<\?xml[^>]*encoding=[\"']([\w-]+)", head)
        yield from _read_xml(head, blocks, declared[1].decode() if declared else "utf-8")
    elif head.startswith(b"%PDF"):
        raise BadFile("it is a PDF; make it a paper's full text with `pipeline attach ID FILE`")
    elif (kind := other_than_text(head)) not in (None, WORKBOOK, ARCHIVE):
        raise BadFile(f"it is {kind}; export the records as {_KNOWN}")
    elif head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _read_archive(_whole(blocks))
    else:
        yield from _read_text(decode(_whole(blocks)))


def _whole(blocks: Iterator[bytes]) -> bytes:
    data = BytesIO()
    for block in blocks:
        if data.write(block) and data.tell() > MAX_BYTES:
            raise BadFile(f"it is larger than {MAX_BYTES // 10**6} MB, the limit for all but PubMed XML; split it")
    return data.getvalue()


def _read_xml(head: bytes, blocks: Iterator[bytes], encoding: str) -> Iterator[Placed]:
    try:
        if pubmed_xml.RECORD_START.search(head) or re.search(rb"<Pubmed(Book)?ArticleSet", head):
            yield from pubmed_xml.read(blocks, encoding)
        elif re.search(rb"<article[\s>]", head) and b"<front" in head:
            yield from jats.read(_whole(blocks), encoding)
        elif re.search(rb"<xml>\s*<records[\s/>]", head):
            yield from endnote_xml.read(_whole(blocks), encoding)
        else:
            raise BadFile(f"it is XML or HTML of an unknown kind; export it as {_KNOWN}")
    except LookupError as error:
        raise BadFile(f"it declares an unknown encoding, {encoding}; save it as UTF-8") from error


def _read_archive(data: bytes) -> Iterator[Placed]:
    """A workbook, or a zip of exports such as ClinicalTrials.gov's download."""
    archive = zipfile.ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
    if archive is None or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        yield from table.read_workbook(data)
        return
    for member in archive.infolist():
        if member.is_dir() or re.search(r"(^|/)(\.|__MACOSX)", member.filename):
            continue
        try:
            stream = archive.open(member)
        except RuntimeError as error:
            raise BadFile("it has a password or an unusual compression; unpack it first") from error
        with stream:
            try:
                for place, item in read(stream):
                    yield f"{member.filename}, {place}", item
            except BadFile as error:
                yield member.filename, Rejection(str(error))


def _read_text(text: str) -> Iterator[Placed]:
    if "\0" in text[:4]:
        raise BadFile(f"it is not text that can be read; save it in UTF-8, as {_KNOWN}")
    text = text.replace("\0", "")
    head = text[:_BLOCK].lstrip().replace("\r", "\n")
    if not head:
        raise BadFile("it is empty; export it again")
    if re.match(r"<[?!A-Za-z]", head):
        data = text.encode()
        return _read_xml(data[:_BLOCK], iter([data]), "utf-8")
    if re.match(r"\{|\[\s*[\]{]", head):
        return json_records.read(text)
    if ris.START.search(head):
        return ris.read(lines_of(text))
    if medline.START.search(head):
        return medline.read(lines_of(text))
    if dialect := tagged.dialect_of(head):
        return tagged.read(lines_of(text), dialect)
    if _BIBTEX.search(head):
        raise BadFile("it is BibTeX, which is not read; export it as RIS")
    if json_records.is_json_lines(head):
        return json_records.read(text)
    if delimiter := table.delimiter_of(text[:_BLOCK]):
        return table.read_text(text, delimiter)
    if all(map(_IDENTIFIER.fullmatch, head.split()[:1_000])):
        return _read_identifiers(text)
    raise UnknownFormat(f"its format is unknown; export it as {_KNOWN}")


def _read_identifiers(text: str) -> Iterator[Placed]:
    """A list of PMIDs, as PubMed saves one, or of DOIs."""

    def items(name: str) -> list[Item]:
        return [Record("table", doi=doi) if (doi := fields.doi(name)) else Record("table", pmid=fields.pmid(name))]

    for number, line in enumerate(lines_of(text), 1):
        for name in line.split():
            yield from attempt(f"line {number}", items, name)
