"""One parsed record of PubMed XML. Only its own elements are read: comments and references carry IDs too."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree
from lxml.etree import _Element as Element

from services.sources import fields
from services.sources.markup import from_html, from_xml
from services.sources.records import BadRecord, Item, Notice, Record

_AUTHOR = re.compile(
    r"<(?:LastName>([^<]*)</LastName>\s*(?:<ForeName>[^<]*</ForeName>\s*)?(?:<Initials>([^<]*))?"
    r"|CollectiveName[^>]*>(.*?)</CollectiveName>)",
    re.DOTALL,
)
_NOTICE_KINDS = {"Retraction": "retraction", "Erratum": "erratum", "ExpressionOfConcern": "concern"}
_REFERENCE_TYPE = re.compile(f"({'|'.join(_NOTICE_KINDS)})(In|Of|For)")


def items_of(element: Element, authors: str, latest: str) -> list[Item]:
    """`authors` is an article's AuthorList as text, and `latest` the newest revision date in the file so far."""
    if element.tag == "PubmedArticle":
        return _article(element, _authors(authors))
    return [_book(element)] if element.tag == "PubmedBookArticle" else _deletions(element, latest)


def _children(element: Element | None) -> dict[str, Element]:
    """Children by tag: many times quicker than a `find` for each."""
    return {} if element is None else {child.tag: child for child in element}


def _text(element: Element | None) -> str:
    return "" if element is None else (element.text or "").strip()


def _article(element: Element, authors: list[str]) -> list[Item]:
    top = _children(element)
    citation = _children(top.get("MedlineCitation"))
    article = _children(citation.get("Article"))
    journal = _children(article.get("Journal"))
    issue = _children(journal.get("JournalIssue"))
    date = _children(issue.get("PubDate"))
    pages = _children(article.get("Pagination"))
    pmid, version = _pmid(citation.get("PMID"))
    record = Record(
        "pubmed_xml",
        pmid=pmid,
        version=version,
        revised=_date(citation.get("DateRevised")),
        doi=_doi(top.get("PubmedData"), citation.get("Article")),
        title=_title(article.get("ArticleTitle"), article.get("VernacularTitle")),
        abstract=_abstract(article.get("Abstract")) or _other_abstract(top["MedlineCitation"]),
        authors=authors,
        journal=_text(journal.get("Title")) or _text(journal.get("ISOAbbreviation")),
        year=fields.year(_text(date.get("Year", date.get("MedlineDate")))),
        volume=_text(issue.get("Volume")),
        pages=_text(pages.get("MedlinePgn", pages.get("StartPage"))),
        publication_types=[_text(kind) for kind in article.get("PublicationTypeList", ())],
        registry_records=[
            {"name": bank.findtext("DataBankName", ""), "accession": _text(number)}
            for bank in article.get("DataBankList", ())
            for number in bank.iter("AccessionNumber")
        ],
    )
    return [record, *_notices(pmid, citation.get("CommentsCorrectionsList", ()))]


def _book(element: Element) -> Record:
    document, data = _children(element).get("BookDocument", element), element.find("PubmedBookData")
    lists = [*document.iterfind("AuthorList"), *document.iterfind("Book/AuthorList")]
    pmid, version = _pmid(document.find("PMID"))
    book = from_xml(document.find("Book/BookTitle"))
    return Record(
        "pubmed_xml",
        pmid=pmid,
        version=version,
        revised=_date(document.find("DateRevised")),
        doi=_doi(document, None) or _doi(data, None),
        title=from_xml(document.find("ArticleTitle")) or book,
        abstract=_abstract(document.find("Abstract")),
        authors=_authors(etree.tostring(lists[0], encoding="unicode")) if lists else [],
        journal=book,
        year=fields.year(document.findtext("Book/PubDate/Year", "")),
        publication_types=[_text(kind) for kind in document.iterchildren("PublicationType")],
    )


def _pmid(element: Element | None) -> tuple[str, int]:
    if element is None or not (pmid := fields.pmid(_text(element))):
        raise BadRecord("it has no PMID; download it again")
    version = element.get("Version", "")
    return pmid, int(version) if version.isdecimal() else 1


def _date(element: Element | None) -> str:
    return "" if element is None else "".join([_text(part).zfill(2) for part in element])


def _doi(data: Element | None, article: Element | None) -> str | None:
    for own_id in _children(data).get("ArticleIdList", ()):
        if own_id.get("IdType") == "doi" and (doi := fields.doi(_text(own_id))):
            return doi
    for location in () if article is None else article.iterchildren("ELocationID"):
        if location.get("EIdType") == "doi" and location.get("ValidYN") != "N":
            return fields.doi(_text(location))
    return None


def _title(title: Element | None, vernacular: Element | None) -> str:
    text = from_xml(title)
    return (from_xml(vernacular) or text) if text in ("", "[Not Available].") else text


def _abstract(element: Element | None) -> str:
    sections = []
    for section in () if element is None else element.iterchildren("AbstractText"):
        label, text = section.get("Label", "").strip().rstrip(":"), from_xml(section)
        sections.append(f"{label}: {text}".rstrip() if label and label != "UNLABELLED" else text)
    return "\n".join(filter(None, sections))


def _other_abstract(citation: Element) -> str:
    """A publisher's or a translated abstract serves when it is the only one; English first."""
    others = sorted(citation.iterchildren("OtherAbstract"), key=lambda other: other.get("Language", "eng") != "eng")
    return _abstract(others[0]) if others else ""


def _authors(xml: str) -> list[str]:
    """Read as text: author lists, with their affiliations, hold most of a record's elements."""
    names = [group or f"{last} {initials}" for last, initials, group in _AUTHOR.findall(xml)]
    return [from_html(name) if "&" in name or "<" in name else name.strip() for name in names]


def _notices(pmid: str, references: Iterable[Element]) -> Iterator[Notice]:
    for reference in references:
        if match := _REFERENCE_TYPE.fullmatch(reference.get("RefType", "")):
            kind, other = _NOTICE_KINDS[match[1]], reference.findtext("PMID", "").strip()
            if match[2] == "In":
                yield Notice(pmid, kind, other or reference.findtext("RefSource", ""))
            elif other:
                yield Notice(other, kind, pmid)


def _deletions(element: Element, latest: str) -> list[Item]:
    """A deletion has no date of its own, so it takes the newest one in its file."""
    return [Notice(pmid, "deletion", str(version), latest) for pmid, version in map(_pmid, element.iter("PMID"))]
