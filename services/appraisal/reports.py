"""A user's own report. It is stored as a confidential publication, so that the same steps can read it."""

import re
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.publication import Publication
from services.appraisal.citations import Citation
from services.appraisal.reading import MOST_CHARACTERS
from services.errors import PipelineError

_HEADING = re.compile(r"^(#{1,6})[^\S\n]+(\S.*)$", re.MULTILINE)


def report_of(
    text: str, title: str | None = None, citations: Sequence[Citation] = (), untitled: str = "Untitled document"
) -> Publication:
    """Not yet stored. With no title given, a heading on the first line serves."""
    text = "\n".join(line.rstrip() for line in text.splitlines()).strip()
    if "\0" in text or text.startswith(("%PDF", "PK\x03", "{\\rtf")):
        raise PipelineError("The report is not plain text. Save it as text or Markdown.")
    if len(text) > MOST_CHARACTERS:
        raise PipelineError(f"The report has more than {MOST_CHARACTERS:,} characters. Hand in a part at a time.")
    if not (sections := sections_of(text)):
        raise PipelineError("The report has no text.")
    if not title and (first := _HEADING.match(text)):
        title = first[2].strip("# ")
    sections += [
        {"heading": f"Citation {number}", "text": str(cited).replace("\0", "")}
        for number, cited in enumerate(citations, 1)
    ]
    return Publication(title=title or untitled, full_text=sections, confidential=True, allowed_hosts=[])


def sections_of(text: str) -> list[dict[str, str]]:
    """Divides Markdown at its headings. Plain text is one section."""
    opening, *rest = _HEADING.split(text)
    sections, above = [{"heading": "", "text": opening.strip()}], dict[int, str]()
    levels = [len(marks) for marks in rest[::3]]
    has_title = levels.count(1) == 1
    for level, next_level, heading, body in zip(levels, [*levels[1:], 0], rest[1::3], rest[2::3], strict=False):
        above = {outer: name for outer, name in above.items() if outer < level} | {level: heading.strip("#").strip()}
        # A single top heading is the title, which need not stand in front of every other.
        path = [name for outer, name in above.items() if outer > 1 or level == 1 or not has_title]
        # A heading with nothing under it may be a claim in itself.
        alone = above[level] if next_level <= level else ""
        sections.append({"heading": " > ".join(path), "text": body.strip() or alone})
    return [section for section in sections if section["text"]]


def store_report(session: Session, report: Publication) -> Publication:
    """The row of the same report if it was handed in before, or else a new one. The caller advances it."""
    same = select(Publication).where(
        Publication.confidential, Publication.title == report.title, Publication.full_text == report.full_text
    )
    if stored := session.scalars(same).first():
        return stored
    session.add(report)
    session.flush()
    return report
