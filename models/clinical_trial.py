"""Records loaded from a trial registry."""

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Id, JsonList, Texts


class ClinicalTrial(Base):
    __tablename__ = "clinical_trials"
    __table_args__ = (
        Index(None, "aliases", postgresql_using="gin"),
        Index(None, "references", postgresql_using="gin", postgresql_ops={"references": "jsonb_path_ops"}),
    )

    id: Mapped[Id]
    registry_id: Mapped[str] = mapped_column(unique=True)
    # Former IDs and those of other registries, in canonical spelling.
    aliases: Mapped[Texts]
    title: Mapped[str | None]
    conditions: Mapped[Texts]
    # The registry's MeSH terms for the conditions, with their ancestors.
    mesh_terms: Mapped[Texts]
    # The names of its treatments, with their other names.
    interventions: Mapped[Texts]
    phases: Mapped[Texts]
    # Each {"pmid": ..., "type": "RESULT", "DERIVED" or "BACKGROUND"}.
    references: Mapped[JsonList]
