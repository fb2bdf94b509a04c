"""Stores a vocabulary, joining its entries to the concepts that other vocabularies have made."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, func, select, text
from sqlalchemy.orm import Session

from models.bulk import insert_rows, update_rows
from models.vocabulary import Concept, ConceptName, LoadedVocabulary
from services.vocabularies.entries import LONGEST_NAME, Entry, Rank, Vocabulary
from services.vocabularies.spelling import stems, term_key

_PAGE = 5_000


def store_vocabulary(session: Session, vocabulary: Vocabulary, digest: str | None = None) -> None:
    # Two loads at once would each make the concepts that they share. Readers are not held up.
    session.execute(text("LOCK TABLE vocabularies IN EXCLUSIVE MODE"))
    session.execute(delete(ConceptName).where(ConceptName.source == vocabulary.source))
    concepts = _Concepts(session, vocabulary)
    # Shortest first, so that a drug's concept is named for its base and not its salt.
    entries = (
        sorted(vocabulary.entries, key=lambda entry: len(entry.name)) if vocabulary.is_published else vocabulary.entries
    )
    entries = [entry for entry in entries if len(entry.name) <= LONGEST_NAME and term_key(entry.kind, entry.name)]
    placed = [(concepts.place(entry), entry) for entry in entries]
    concepts.save(session)
    for start in range(0, len(placed), _PAGE):
        names = _names(vocabulary, placed[start : start + _PAGE])
        better = (
            "ON CONFLICT (kind, key, concept_id, source) DO UPDATE SET rank = least(concept_names.rank, excluded.rank)"
        )
        insert_rows(session, ConceptName, names, better)
    session.merge(LoadedVocabulary(source=vocabulary.source, entries=len(entries), digest=digest, loaded_at=func.now()))
    session.execute(text("ANALYZE concepts, concept_names"))


def _names(vocabulary: Vocabulary, placed: Sequence[tuple[dict[str, Any], Entry]]) -> list[dict[str, Any]]:
    rows: dict[tuple[int, str], dict[str, Any]] = {}
    for concept, entry in placed:
        for name, rank in vocabulary.ranked_names(entry):
            key = term_key(entry.kind, name)
            known = rows.get((concept["id"], key))
            if key and (known is None or rank < known["rank"]):
                row = {"kind": entry.kind, "key": key, "concept_id": concept["id"], "source": vocabulary.source}
                rows[concept["id"], key] = row | {"name": name, "rank": rank, "stems": stems(entry.kind, name)}
    return list(rows.values())


class _Concepts:
    """An entry joins a concept by its name, a starter synonym or its code; never by a publisher's synonym."""

    def __init__(self, session: Session, vocabulary: Vocabulary) -> None:
        self.published = vocabulary.is_published
        kinds = {entry.kind for entry in vocabulary.entries}
        stored = session.execute(select(*Concept.__table__.columns).where(Concept.kind.in_(kinds))).mappings()
        by_id = {row["id"]: dict(row) for row in stored}
        self.by_key = {(row["kind"], row["key"]): row for row in by_id.values()}
        self.by_code = {(row["kind"], *code): row for row in by_id.values() for code in row["codes"].items()}
        if self.published:
            starters = select(ConceptName).where(ConceptName.kind.in_(kinds), ConceptName.rank == Rank.STARTER)
            for name in session.scalars(starters):
                self.by_key.setdefault((name.kind, name.key), by_id[name.concept_id])
        self.touched: dict[tuple[str, str], dict[str, Any]] = {}

    def place(self, entry: Entry) -> dict[str, Any]:
        key = term_key(entry.kind, entry.name)
        coded = (self.by_code.get((entry.kind, *code)) for code in entry.codes.items() if self.published)
        new: dict[str, Any] = {"kind": entry.kind, "key": key, "name": entry.name, "domain": None, "codes": {}}
        concept = self.by_key.get((entry.kind, key)) or next(filter(None, coded), new)
        self.by_key[entry.kind, key] = self.touched[entry.kind, concept["key"]] = concept
        # A salt or a synonym only fills gaps: the entry of the concept's own name has the last word.
        if entry.name.casefold() == concept["name"].casefold():
            concept["codes"] = concept["codes"] | entry.codes
            concept["domain"] = entry.domain or concept["domain"]
        else:
            concept["codes"] = entry.codes | concept["codes"]
            concept["domain"] = concept["domain"] or entry.domain
        if entry.kind == "endpoint" and not concept["domain"]:
            concept["domain"] = "other"
        return concept

    def save(self, session: Session) -> None:
        update_rows(session, Concept, [row for row in self.touched.values() if "id" in row])
        new = [row for row in self.touched.values() if "id" not in row]
        for row in insert_rows(session, Concept, new, "RETURNING kind, key, id") or ():
            self.touched[row.kind, row.key]["id"] = row.id
