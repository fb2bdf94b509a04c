"""EndNote's XML, which Zotero and Mendeley also write. Its elements are RIS tags under other names."""

from collections import defaultdict
from collections.abc import Iterator

from lxml.etree import _Element as Element

from services.sources.formats import ris
from services.sources.markup import from_xml, parse_xml
from services.sources.records import Item, Placed, attempt

_PATHS = {
    "TI": "titles/title",
    "AB": "abstract",
    "AU": "contributors/authors/author",
    "T2": "titles/secondary-title",
    "JO": "periodical/full-title",
    "PY": "dates/year",
    "VL": "volume",
    "SP": "pages",
    "DO": "electronic-resource-num",
    "AN": "accession-num",
    "DB": "remote-database-name",
    "DP": "remote-database-provider",
    "UR": "urls/*/url",
    "M3": "work-type",
    "C2": "custom2",
    "C3": "custom3",
    "C5": "custom5",
}


def read(data: bytes, encoding: str) -> Iterator[Placed]:
    for number, record in enumerate(parse_xml(data, encoding).iter("record"), 1):
        yield from attempt(f"record {number}", _items, record)


def _items(record: Element) -> list[Item]:
    for style in record.iter("style"):
        face = style.get("face", "")
        style.tag = "sup" if "superscript" in face else "sub" if "subscript" in face else "style"
    tags = {tag: [from_xml(element) for element in record.iterfind(path)] for tag, path in _PATHS.items()}
    tags["PT"] = [kind.get("name", "") for kind in record.iterfind("ref-type")]
    return ris.items(defaultdict(list, tags))
