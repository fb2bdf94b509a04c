"""Links terms to concepts without a model: by a person's word, or by a name that points at one concept."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from models.bulk import among_texts
from models.vocabulary import Concept, ConceptName, LinkCorrection
from services.vocabularies.entries import Rank
from services.vocabularies.lookalikes import is_label
from services.vocabularies.qualifiers import unqualified
from services.vocabularies.spelling import Kind, term_key, tidy

# A publication's id, and a term as that publication has it.
Use = tuple[int, str]

_BRACKETED = re.compile(r"([^()]+?)\s*\(([^()]+)\)")


class Link(NamedTuple):
    """A person can also link a term to nothing; then all but `source` is None."""

    concept_id: int | None
    name: str | None
    ncit_code: str | None
    domain: str | None
    source: Literal["code", "model", "person"] | None


CONCEPT = (Concept.id, Concept.name, Concept.codes["ncit"].astext, Concept.domain)


def link_terms(session: Session, kind: Kind, uses: Collection[Use]) -> dict[Use, Link]:
    """The links that people and code can make. Other terms are absent."""
    terms = {term for _, term in uses}
    matched, corrected = match_terms(session, kind, terms), _corrections(session, kind, terms)
    links = {}
    for use in uses:
        publication_id, term = use
        fixes = corrected.get(term, {})
        if link := fixes.get(publication_id) or fixes.get(None) or matched.get(term):
            links[use] = link
    return links


def match_terms(session: Session, kind: Kind, terms: Collection[str]) -> dict[str, Link]:
    """The links that code can make."""
    parts = {term: _parts(kind, term) for term in terms}
    keys = {text: keys_of(kind, text) for term in terms for text in (term, *parts[term])}
    named = _named(session, kind, {key for tried in keys.values() for key in tried})

    def meanings(text: str) -> set[Link]:
        return next((named[key] for key in keys[text] if key in named), set())

    links = {}
    for term in terms:
        found = meanings(term)
        if not found and parts[term]:
            # "Pembrolizumab (MK-3475)" is one drug twice, but "paclitaxel (liposomal)" is not paclitaxel.
            each = [meanings(part) for part in parts[term]]
            if all(meant or is_label(part) for part, meant in zip(parts[term], each, strict=True)):
                found = set().union(*each)
        if len(found) == 1:
            (links[term],) = found
    return links


@lru_cache(maxsize=100_000)
def keys_of(kind: Kind, term: str) -> tuple[str, str]:
    """The term's key as it stands, then without its qualifiers."""
    plain = tidy(term)
    return term_key(kind, plain), term_key(kind, unqualified(kind, plain))


def _parts(kind: Kind, term: str) -> tuple[str, ...]:
    bracketed = "(" in term and _BRACKETED.fullmatch(term.strip())
    if not bracketed:
        return ()
    # "DLT (nausea)" counts dose-limiting toxicities, so for toxicities the words in front must be the name.
    return (
        () if kind == "adverse_event" and is_label(bracketed[1]) and not is_label(bracketed[2]) else bracketed.groups()
    )


def _named(session: Session, kind: Kind, keys: Iterable[str]) -> dict[str, set[Link]]:
    """For each key, the concepts that its best-ranked names point at."""
    names = (
        select(ConceptName.key, ConceptName.rank, *CONCEPT)
        .join(Concept)
        .where(ConceptName.kind == kind, among_texts(ConceptName.key, keys))
    )
    ranked: defaultdict[str, defaultdict[int, set[Link]]] = defaultdict(lambda: defaultdict(set))
    for key, rank, id, name, ncit_code, domain in session.execute(names):
        ranked[key][rank].add(Link(id, name, ncit_code, domain, "code"))
    named = {}
    for key, by_rank in ranked.items():
        best = min(by_rank)
        if best < Rank.HINT:
            named[key] = by_rank[best] | (by_rank[Rank.HINT] if best == Rank.SYNONYM else set())
    return named


def _corrections(session: Session, kind: Kind, terms: Collection[str]) -> dict[str, dict[int | None, Link]]:
    keys = {term: keys_of(kind, term) for term in terms}
    corrections = (
        select(LinkCorrection.key, LinkCorrection.publication_id, *CONCEPT)
        .outerjoin(Concept)
        .where(LinkCorrection.kind == kind, among_texts(LinkCorrection.key, {k for two in keys.values() for k in two}))
        .order_by(LinkCorrection.id)
    )
    by_key: defaultdict[str, dict[int | None, Link]] = defaultdict(dict)
    for key, publication_id, id, name, ncit_code, domain in session.execute(corrections):
        by_key[key][publication_id] = Link(id, name, ncit_code, domain, "person")
    return {term: by_key[bare] | by_key[whole] for term, (whole, bare) in keys.items()} if by_key else {}
