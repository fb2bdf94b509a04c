"""The concepts among which a model may choose, for a term that code cannot settle."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import Session

from models.vocabulary import Concept, ConceptName
from services.vocabularies.entries import Rank
from services.vocabularies.lookalikes import could_mean, is_abbreviation, is_class_of, is_narrower, specific_words
from services.vocabularies.matching import CONCEPT, Link, match_terms
from services.vocabularies.spelling import Kind, key_words, stems, term_key

MOST = 10
# Words so common that sharing one says nothing.
_COMMON_STEMS = {"incr", "creased", "decr", "diso", "isorder", "synd", "yndrome", "anti", "acid"}


def candidates_for(session: Session, kind: Kind, term: str, context: str = "") -> list[Link]:
    """The nearest concepts that are neither look-alikes nor narrower, in an order that no load order changes."""
    key = term_key(kind, term)
    if is_abbreviation(term):
        found = {link for link, _, _ in _names(session, kind, ConceptName.key == key, key)}
        found = {link for link in found if not _is_member(kind, str(link.name), term)}
        return _by_name(found | _spelt_out(session, kind, term, context))
    near = ConceptName.stems.bool_op("&&")([stem for stem in stems(kind, term) if stem not in _COMMON_STEMS])
    scores: defaultdict[Link, float] = defaultdict(float)
    for link, name, rank in _names(session, kind, near | (ConceptName.key == key), key):
        if (score := _likeness(kind, term, name)) and _is_allowed(kind, term, link.name or "", name, rank):
            scores[link] = max(scores[link], score)
    return _by_name(set(sorted(scores, key=lambda link: (-scores[link], link.name))[:MOST]))


def endpoint_catalog(session: Session) -> dict[str, list[Link]]:
    """The catalog's endpoints by domain group."""
    listed = exists().where(ConceptName.concept_id == Concept.id)
    catalog: defaultdict[str, list[Link]] = defaultdict(list)
    for id, name, code, domain in session.execute(
        select(*CONCEPT).where(Concept.kind == "endpoint", listed).order_by(Concept.id)
    ):
        catalog[str(domain)].append(Link(id, name, code, domain, "model"))
    return dict(sorted(catalog.items()))


def _names(session: Session, kind: Kind, wanted: ColumnElement[bool], key: str) -> Sequence[tuple[Link, str, int]]:
    # A whole thesaurus can have thousands of names with one stem; those of about the term's length are the likeliest.
    nearest = (
        select(ConceptName.name, ConceptName.rank, *CONCEPT)
        .join(Concept)
        .where(ConceptName.kind == kind, wanted)
        .order_by(func.abs(func.length(ConceptName.key) - len(key)), ConceptName.key.collate("C"))
        .limit(1_000)
    )
    rows = session.execute(nearest)
    return [(Link(id, concept, code, domain, "model"), name, rank) for name, rank, id, concept, code, domain in rows]


def _likeness(kind: Kind, term: str, name: str) -> float:
    """From 0, for a name that is not worth asking about, to 1."""
    term_words, name_words = key_words(kind, term), key_words(kind, name)
    if set(name_words) <= set(term_words) and not is_abbreviation(name):
        return 1
    matcher = SequenceMatcher(None, term_key(kind, term), term_key(kind, name))
    if kind != "drug":
        telling = specific_words(kind, name) - {"increased", "decreased"}
        shares_word = any(get_close_matches(word, telling, 1, 0.8) for word in specific_words(kind, term))
        return matcher.ratio() if shares_word else 0
    # Drugs of a class share half their letters, and code names differ by a digit.
    same_numbers = [*filter(str.isdigit, term_words)] == [*filter(str.isdigit, name_words)]
    return matcher.ratio() if same_numbers and matcher.quick_ratio() >= 0.8 and matcher.ratio() >= 0.8 else 0


def _is_allowed(kind: Kind, term: str, concept: str, name: str, rank: int) -> bool:
    if is_narrower(kind, concept, term) or is_narrower(kind, name, term) or _is_member(kind, concept, term):
        return False
    return could_mean(kind, term, concept) or (rank < Rank.HINT and could_mean(kind, term, name))


def _is_member(kind: Kind, concept: str, term: str) -> bool:
    return kind == "drug" and is_class_of(term, concept)


def _spelt_out(session: Session, kind: Kind, abbreviation: str, context: str) -> set[Link]:
    """The concept that the paper names just before "(ABC)"."""
    before, bracket, _ = context.replace("[", "(").partition(f"({abbreviation}")
    words = before.split()[-6:] if bracket else []
    phrases = [" ".join(words[start:]) for start in range(len(words))]
    links = match_terms(session, kind, phrases)
    return {links[phrase]._replace(source="model") for phrase in [*filter(links.get, phrases)][:1]}


def _by_name(links: set[Link]) -> list[Link]:
    return sorted(links, key=lambda link: (link.name or "").casefold())
