"""The lists that ship with the product, so that the first run links."""

from dataclasses import replace
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session, sessionmaker

from models.vocabulary import LoadedVocabulary
from services.hashing import digest


def install_starter_lists(database: sessionmaker[Session]) -> None:
    """Loads those that are missing or have changed. Every command calls this, so the usual case is one query."""
    with database() as session:
        loaded = set(session.scalars(select(LoadedVocabulary.digest)))
    for path in sorted(Path(__file__).parent.glob("*.csv")):
        if (version := digest(path.read_text(encoding="utf-8"))) not in loaded:
            from services.vocabularies.entries import Rank
            from services.vocabularies.files import read_vocabulary
            from services.vocabularies.loading import load_vocabulary

            source = f"Starter {path.stem.replace('_', ' ')}"
            load_vocabulary(database, replace(read_vocabulary(path), source=source, rank=Rank.STARTER), version)
