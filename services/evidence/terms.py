"""Finds a typed drug, disease or endpoint among the names that publications use."""

import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, any_, case, false, func, or_, select, true
from sqlalchemy.dialects.postgresql import array
from sqlalchemy.orm import Session

from models.bulk import among
from models.vocabulary import ConceptName
from services.evidence.diseases import with_kinds
from services.vocabularies.matching import match_terms
from services.vocabularies.spelling import Kind

Column = SQLColumnExpression[Any]

_WORD = re.compile(r"[^\W_]+")
_LONGEST_ABBREVIATION = 3


def has_words(column: Column, typed: str) -> ColumnElement[bool]:
    """Whether the text has these words in a row. "Small cell" is not in "non-small cell", nor "ALL" in "all ages"."""
    words = _WORD.findall(typed)
    if not words:
        return false()
    pattern = "[^[:alnum:]]*".join(words)
    # A long word may be the start of one, as "pembro" is.
    end = "" if len(words[-1]) > 4 and words[-1].isalpha() else "(?![[:alnum:]])"
    operator = "~" if typed.isupper() and len(typed) <= _LONGEST_ABBREVIATION else "~*"
    # The first two tests are many times quicker than the pattern. Only CASE keeps them first.
    return case(
        (column == typed, true()),
        (func.strpos(func.lower(column), func.lower(max(words, key=len))) == 0, false()),
        else_=column.bool_op(operator)(f"(?<![[:alnum:]])(?<![Nn]on[- ]){pattern}{end}"),
    )


@dataclass(frozen=True)
class Term:
    spellings: tuple[str, ...]
    concept_ids: tuple[int, ...] = ()

    @classmethod
    def find(cls, session: Session, kind: Kind, typed: str) -> "Term":
        link = match_terms(session, kind, [typed]).get(typed)
        spellings = tuple(dict.fromkeys(filter(None, (typed, link and link.name))))
        ids = {link.concept_id} if link and link.concept_id else set()
        if kind == "disease":
            spellings = with_kinds(spellings)
            # A disease stands for its subtypes, whose names hold its own.
            holds_it = or_(*(has_words(ConceptName.name, spelling) for spelling in spellings))
            ids |= set(session.scalars(select(ConceptName.concept_id).where(ConceptName.kind == kind, holds_it)))
        return cls(spellings, tuple(ids))

    def is_in(self, name: Column) -> ColumnElement[bool]:
        has_any = or_(*(has_words(name, spelling) for spelling in self.spellings))
        if len(self.spellings) < 3:
            return has_any
        # One quick test rules most names out for all the spellings.
        parts = [f"%{'%'.join(_WORD.findall(spelling))}%" for spelling in self.spellings]
        return case((func.lower(name).like(any_(array([func.lower(part) for part in parts]))), has_any), else_=false())

    def is_meant_by(self, name: Column, concept_id: Column) -> ColumnElement[bool]:
        """A name that links to another concept is another thing: nab-paclitaxel is not paclitaxel."""
        if not self.concept_ids:
            return self.is_in(name)
        return among(concept_id, self.concept_ids) | (concept_id.is_(None) & self.is_in(name))
