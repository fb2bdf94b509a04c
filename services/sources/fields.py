"""Identifiers, years and author lists, from the many ways in which databases and spreadsheets write them."""

import re
import unicodedata
from urllib.parse import unquote

from services.sources.records import BadRecord

_BLANKS = {"", "0", "-", "na", "n/a", "#n/a", "nan", "none", "null"}
_PMID = re.compile(
    r"(?:(?:pmid|pubmed|medline)(?: id)?\W*|\S*pubmed\S*[/=])?0*([1-9]\d{0,8}|[1-9]\d{0,2}(?:[,.'\s]\d{3}){1,2})"
    r"(?:[.,]00?)?/?(?: \[http\S*\])?",
    re.IGNORECASE,
)
# PubMed's own address, or Ovid's for a record of one of its MEDLINE segments.
_LINKED_PMID = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/|ovid\S*&D=(?:med|prem|mes|ppez)\S*&AN=)([1-9]\d{0,8})\b", re.IGNORECASE
)
_NO_ABSTRACT = re.compile(r"\W*(?:no abstract(?: is)?(?: available)?|abstract not available|n/?a|nan|null)\W*", re.I)
_DOI = re.compile(r"10\.\d{1,9}/[^\s\"]{1,250}")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?=\D|$|[01]\d[0-3]\d)")
_INITIALS = re.compile(r"(?:[^\W\da-z][.\- ]{0,2}){1,4}|[JS]r\.?")


def pmid(text: str) -> str | None:
    """Accepts `123`, `PMID: 123`, a PubMed link, and a spreadsheet's `123.0`, `1,234` or unrounded `1.23E+02`."""
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) < 10:
        return text
    text = unicodedata.normalize("NFKC", text).strip().strip("'=\"")
    if (exponent := re.fullmatch(r"(\d)[.,](\d+)[eE]\+?(\d\d?)", text)) and len(exponent[2]) == int(exponent[3]):
        return pmid(exponent[1] + exponent[2])
    if text.lower() in _BLANKS:
        return None
    if match := _PMID.fullmatch(text):
        return str(int(re.sub(r"\D", "", match[1])))
    raise BadRecord(f"{text[:40]!r} is not a PMID; write its digits in full, or leave it empty")


def linked_pmid(links: str) -> str | None:
    match = _LINKED_PMID.search(links)
    return match[1] if match else None


def abstract(text: str) -> str:
    """Empty where a database only says that it has none."""
    return "" if _NO_ABSTRACT.fullmatch(text) else text


def doi(text: str) -> str | None:
    match = _DOI.search(unquote(text) if "%" in text else text)
    return match[0].rstrip(".,;").lower() if match else None


def year(text: str) -> int | None:
    match = _YEAR.search(text)
    return int(match[0]) if match else None


def authors(text: str) -> list[str]:
    """Splits `Li X, Roy AB.` and `Li, X.; Roy, A.B.` alike."""
    if len(parts := re.split(r"[;|\n]| and ", text)) > 1:
        return [name.strip() for name in parts if name.strip()]
    names: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if names and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]
