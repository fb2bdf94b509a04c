"""JATS full text, as PubMed Central and publishers give it: one article or a set of them."""

from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from services.sources import fields
from services.sources.markup import from_xml, parse_xml
from services.sources.records import Item, Placed, Record, attempt

_FLOATS = ("table-wrap", "fig", "boxed-text")


def read(data: bytes, encoding: str) -> Iterator[Placed]:
    root = parse_xml(data, encoding)
    for element in root.iter("{*}*"):
        if "MathML" not in element.tag:
            element.tag = element.tag.rpartition("}")[2]
    for number, article in enumerate(root.iter("article"), 1):
        yield from attempt(f"article {number}", _items, article)


def _items(article: Element) -> list[Item]:
    # Only the article's own front matter: references and sub-articles have titles and IDs too.
    def own(path: str) -> Element | None:
        return article.find(f"front/article-meta/{path}")

    titles = [from_xml(own(f"title-group/{name}")) for name in ("article-title", "subtitle")]
    years = [fields.year(from_xml(year)) for year in article.iterfind("front/article-meta/pub-date/year")]
    record = Record(
        "jats",
        pmid=fields.pmid(from_xml(own("article-id[@pub-id-type='pmid']"))),
        doi=fields.doi(from_xml(own("article-id[@pub-id-type='doi']"))),
        title=": ".join(filter(None, titles)),
        abstract=_abstract(article.findall("front/article-meta/abstract")),
        authors=[
            name
            for author in article.iterfind("front/article-meta/contrib-group/contrib")
            if author.get("contrib-type", "author") == "author" and (name := _author(author))
        ],
        journal=from_xml(article.find("front/journal-meta//journal-title")),
        year=max(filter(None, years), default=None),
        volume=from_xml(own("volume")),
        pages="-".join(filter(None, (from_xml(own("fpage")), from_xml(own("lpage"))))) or from_xml(own("elocation-id")),
        publication_types=[kind] if (kind := article.get("article-type")) else [],
        full_text=[
            section
            for part in article.iterchildren("body", "floats-group", "floats-wrap")
            for section in _sections(part, "")
        ]
        + [section for table in article.iterfind("back//table-wrap") for section in _sections(table, "")],
    )
    return [record]


def _author(author: Element) -> str:
    if (collective := author.find("collab")) is not None:
        return (collective.text or "").strip()
    initials = "".join(name[0] for name in author.findtext(".//given-names", "").split())
    return f"{from_xml(author.find('.//surname'))} {initials}".strip()


def _abstract(abstracts: list[Element]) -> str:
    """The main abstract has no type; the others are teasers, key points and the like."""
    if not abstracts:
        return ""
    main = max(abstracts, key=lambda abstract: (abstract.get("abstract-type") is None, len(from_xml(abstract))))
    parts = []
    for section in _sections(main, ""):
        label = section["heading"].rpartition(" > ")[2].rstrip(":. ")
        labelled = label and label.lower() not in ("abstract", "summary")
        parts.append(f"{label}: {section['text']}" if labelled else section["text"])
    return "\n".join(parts)


def _sections(element: Element, above: str) -> Iterator[dict[str, str]]:
    """A section's own paragraphs, then its subsections, tables and figure captions as sections of their own."""
    own = " ".join(filter(None, (from_xml(element.find("label")), from_xml(element.find("title")))))
    heading = " > ".join(filter(None, (above, own)))
    paragraphs: list[str] = []
    for child in list(element):
        if child.tag == "sec" or child.tag in _FLOATS:
            nested = [child]
        else:
            nested = list(child.iterchildren(*_FLOATS))
            for inner in nested:
                _detach(inner)
            if child.tag not in ("label", "title", "object-id", "ref-list"):
                paragraphs.append(_table(child) if child.find(".//tr") is not None else from_xml(child))
        if nested and any(paragraphs):
            yield {"heading": heading, "text": "\n".join(filter(None, paragraphs))}
            paragraphs = []
        for inner in nested:
            yield from _sections(inner, heading)
    if any(paragraphs):
        yield {"heading": heading, "text": "\n".join(filter(None, paragraphs))}


def _detach(element: Element) -> None:
    """lxml removes the text after an element along with it, so an empty one stays to hold that text."""
    holder = etree.Element("break")
    holder.tail = element.tail
    parent = element.getparent()
    assert parent is not None
    parent.replace(element, holder)


def _table(element: Element) -> str:
    """A line a row. A merged cell leaves empty cells, so that each value stays under its heading."""
    lines, covered = [], set[tuple[int, int]]()
    for y, row in enumerate(element.iter("tr")):
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while (y, len(cells)) in covered:
                cells.append("")
            x, width = len(cells), _span(cell, "colspan")
            covered.update((y + down, x + right) for down in range(_span(cell, "rowspan")) for right in range(width))
            cells += [from_xml(cell)] + [""] * (width - 1)
        lines.append(" | ".join(cells))
    return "\n".join(lines)


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "1")
    return min(max(int(value), 1), 100) if value.isdecimal() else 1
