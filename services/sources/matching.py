"""Whether two records describe one paper. A false merge loses a paper, so doubt keeps them apart."""

import re
from hashlib import blake2b

from services.sources.records import Record
from services.sources.wording import is_within, surnames, terms, title_words

_DISTINCTIVE_WORDS = 4
_MEETING = re.compile(r"conference|congress|meeting|proceeding|poster|^abstract$", re.IGNORECASE)
_SUPPLEMENT = re.compile(r"supp|meeting|abstract|congress|conference|\bs\d", re.IGNORECASE)
_NOTICE = re.compile(
    r"\W*(?:(?:author|publisher)'?s? )?"
    r"(?:erratum|errata|correction(?= to| for|:)|corrigendum"
    r"|retraction|expression of concern|re:|reply|comment(?:ary)? on)",
    re.IGNORECASE,
)
_NOTICE_TYPE = re.compile(r"erratum|^correction$|^retraction (?:of|notice)", re.IGNORECASE)
_MINOR = {"the", "of", "and", "for", "in", "on", "de", "an", "a"}


def title_key(record: Record) -> int:
    """Equal for records worth comparing by title. Thousands of papers are called "Reply", so those need more."""
    words = title_words(record.title)
    if len(words) < _DISTINCTIVE_WORDS and len(record.title) < 60:
        place = f"{record.year} {record.volume} {record.pages}" if words else f"{record.pmid} {record.doi}"
        words += [record.accession or " ".join(terms(record.abstract)) or place]
    return int.from_bytes(blake2b("".join(words).encode(), digest_size=8).digest(), signed=True)


def same_by_doi(one: Record, other: Record) -> bool:
    """A DOI can belong to a whole supplement of meeting abstracts, so the titles have to agree too."""
    if not one.doi or one.doi != other.doi:
        return False
    ours, theirs = title_words(one.title), title_words(other.title)
    shared = _is_meeting_abstract(one) or _is_meeting_abstract(other) or bool(_SUPPLEMENT.search(one.doi))
    authors, abstracts = _authors_agree(one, other), _abstracts_agree(one, other)
    if not (ours and theirs):
        return abstracts is True or not shared or not (one.title or one.abstract) or not (other.title or other.abstract)
    if "".join(ours) == "".join(theirs):
        return not (shared and authors is False and not abstracts)
    if authors is False:
        return False
    if shared:
        # The same abstract, with its number in the programme before the title.
        short, long = sorted((ours, theirs), key=len)
        return long[-len(short) :] == short and all(re.search(r"\d|^abstract$", word) for word in long[: -len(short)])
    if is_within(ours, theirs) or is_within(theirs, ours):
        return abstracts is not False and (_is_notice(one) == _is_notice(other) or bool(abstracts))
    # A translated or corrected title.
    return _same_text(one, other) or (
        bool(authors) and _page(one).isdecimal() and _page(one) == _page(other) and "-" in one.pages
    )


def same_by_title(one: Record, other: Record) -> bool:
    """For records whose title keys are equal."""
    if one.accession and one.accession == other.accession:
        return True
    authors, abstracts = _authors_agree(one, other), _abstracts_agree(one, other)
    volumes, pages, journals = _volumes_agree(one, other), _pages_agree(one, other), _journals_agree(one, other)
    gap = abs(one.year - other.year) if one.year and other.year else None
    if False in (authors, abstracts, volumes, pages) or _is_notice(one) != _is_notice(other) or (gap or 0) > 1:
        return False
    same_place = bool(volumes and pages)
    if journals is False and not same_place:
        return False
    if _is_meeting_abstract(one) != _is_meeting_abstract(other):
        # Reference managers drop the type; but an article can repeat its meeting abstract's title, authors and year.
        return same_place or (_same_text(one, other) and not (one.publication_types and other.publication_types))
    if _same_text(one, other):
        return True
    if len(title_words(one.title)) < _DISTINCTIVE_WORDS:
        return bool(authors and same_place)
    # A paper that appears online in December is printed in the next year.
    return bool(authors) and (gap == 0 or (gap == 1 and bool(journals) and bool(volumes or abstracts)))


def _is_meeting_abstract(record: Record) -> bool:
    return any(map(_MEETING.search, record.publication_types)) or "supp" in record.volume.lower()


def _is_notice(record: Record) -> bool:
    return bool(_NOTICE.match(record.title)) or any(map(_NOTICE_TYPE.search, record.publication_types))


def _same_text(one: Record, other: Record) -> bool:
    return bool(one.abstract) and terms(one.abstract) == terms(other.abstract)


# Each of the rest gives None where a record does not say.


def _authors_agree(one: Record, other: Record) -> bool | None:
    return bool(surnames(one.authors[0]) & surnames(other.authors[0])) if one.authors and other.authors else None


def _abstracts_agree(one: Record, other: Record) -> bool | None:
    """Nearly all the shorter one's words and numbers are in the longer one."""
    short, long = sorted((set(terms(one.abstract)), set(terms(other.abstract))), key=len)
    if not short:
        return None
    numbers = {term for term in short if term[0].isdigit()}
    return len(short & long) >= 0.85 * len(short) and len(numbers & long) >= 0.85 * len(numbers)


def _volumes_agree(one: Record, other: Record) -> bool | None:
    ours, theirs = re.search(r"\d+", one.volume), re.search(r"\d+", other.volume)
    return ours[0] == theirs[0] if ours and theirs else None


def _page(record: Record) -> str:
    match = re.match(r"[a-z]*\d+", record.pages.lower())
    return match[0] if match else ""


def _pages_agree(one: Record, other: Record) -> bool | None:
    ours, theirs = _page(one), _page(other)
    if "1" in (ours, theirs) and not ("-" in one.pages and "-" in other.pages):
        # Some databases count an online article's pages from 1, where others give its number.
        return None
    return ours.lstrip("e") == theirs.lstrip("e") if ours and theirs else None


def _journals_agree(one: Record, other: Record) -> bool | None:
    """`J Clin Oncol` agrees with `Journal of clinical oncology : official journal of ...`, and so does `JCO`."""
    names = [title_words(re.split(r" : |\(| = ", record.journal)[0]) for record in (one, other)]
    short, long = sorted(([word for word in name if word not in _MINOR] for name in names), key=len)
    if not short:
        return None
    if short == ["".join(word[0] for word in long)]:
        return True
    return (len(short) == len(long) or len(short) > 2) and all(
        ours[0] == theirs[0] and is_within(*sorted((ours, theirs), key=len))
        for ours, theirs in zip(short, long, strict=False)
    )
