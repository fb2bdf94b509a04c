"""The manifest: what the protocol is called, and which categories of rules each section holds."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from models.protocol import Protocol
from services.checks.quotes import Source
from services.protocols.rules.rule import CATEGORIES
from services.protocols.steps.base import ProtocolStep
from services.question import Check, Question, Result, Schema

if TYPE_CHECKING:
    from services.protocols.dossier import Dossier
    from services.protocols.outline import Section
    from services.protocols.text import Text

_COVER_PAGES = 3
_OPENING_WORDS = 14


class Identity(Schema):
    title: str | None
    protocol_number: str | None
    version: str | None
    date: str | None
    sponsor: str | None


class Manifest(Schema):
    protocol: Identity
    soa: list[int]
    elig: list[int]
    saf: list[int]
    end: list[int]
    ops: list[int]
    none: list[int]


class MapProtocolSections(ProtocolStep[Manifest]):
    name = "map_protocol_sections"
    after = ("read_protocol_pages",)
    answer = Manifest
    keys = ("manifest",)
    # Without the map no section would be read, and the categories would pass for empty.
    can_skip = False
    max_output_tokens = 8_000

    def ask(self, session: Session, dossier: "Dossier") -> Iterable[Question[Protocol]]:
        text, sections = dossier.text, dossier.outline
        scanned = (reading.header_and_footer for reading in dossier.readings.values())
        running = "\n".join(dossier.data["running_lines"]) or next(filter(None, scanned), "")
        first = [page for page in text.pages if page.text][:_COVER_PAGES]
        cover = "\n\n".join([f"[header and footer]\n{running}", *(f"[page {p.number}]\n{p.text}" for p in first)])
        listed = "\n".join(_line(number, section, text) for number, section in enumerate(sections, 1))
        return [Question(dossier.protocol, f"{cover}\n\n[sections]\n{listed}", (cover, sections))] if first else []

    def check(self, question: Question[Protocol], answer: Manifest) -> Check:
        cover, sections = question.about
        source = Source(cover)
        unprinted = [name for name, value in answer.protocol if value and not source.locate(value)]
        problems = [f"Copy `{name}` exactly from the cover or the header, or give null." for name in unprinted]
        mapped = {number for name, numbers in answer if name != "protocol" for number in numbers}
        if left := sorted(set(range(1, len(sections) + 1)) - mapped):
            problems.append(f"These sections are in no list: {', '.join(map(str, left))}.")
        return Check(problems=problems, findings=answer.protocol.model_dump() | dict.fromkeys(unprinted))

    def llm_data(self, result: Result[Protocol, Manifest]) -> dict[str, Any]:
        if not result.replies:
            return {}
        sections = [
            section.model_dump()
            | {"categories": [c for c in CATEGORIES if number in getattr(result.answer, c.lower())]}
            for number, section in enumerate(result.reply.question.about[1], 1)
        ]
        return {"manifest": {"protocol": result.reply.check.findings, "sections": sections}}


def _line(number: int, section: "Section", text: "Text") -> str:
    words, heading = re.sub(r"\.{4,}", " ", text.whole[section.start : section.end]).split(), section.title.split()
    skipped = len(heading) if words[:1] == heading[:1] else 0
    title = section.title if section.part == 1 else f"{section.title} (part {section.part})"
    opening = " ".join(words[skipped : skipped + _OPENING_WORDS])
    return f"#{number} | page {text.page_at(section.start).number} | {len(words)} words | {title} | {opening}"
