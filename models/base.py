"""What all tables share."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

from sqlalchemy import BigInteger, DateTime, Enum, Identity, MetaData, Text, func
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Id = Annotated[int, mapped_column(BigInteger, Identity(), primary_key=True)]
BigInt = Annotated[int, mapped_column(BigInteger)]
Count = Annotated[int, mapped_column(server_default="0")]
Flag = Annotated[bool, mapped_column(server_default="false")]
Now = Annotated[datetime, mapped_column(server_default=func.now())]
Texts = Annotated[list[str], mapped_column(ARRAY(Text), server_default="{}")]
JsonObject = Annotated[dict[str, Any], mapped_column(JSONB, server_default="{}")]
JsonList = Annotated[list[Any], mapped_column(JSONB, server_default="[]")]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "%(table_name)s_pkey",
            "fk": "%(table_name)s_%(column_0_name)s_fkey",
            "uq": "%(table_name)s_%(column_0_N_name)s_key",
            "ix": "%(table_name)s_%(column_0_N_name)s_idx",
            "ck": "%(table_name)s_%(constraint_name)s_check",
        }
    )
    type_annotation_map = {str: Text, datetime: DateTime(timezone=True)}  # noqa: RUF012


def one_of(values: type[StrEnum], name: str | None = None) -> Enum:
    """Text with a check constraint, which a migration can change more easily than a native enum.

    Give the constraint a `name` where a table has two columns of the same values.
    """
    return Enum(
        values,
        name=name or values.__name__.lower(),
        native_enum=False,
        create_constraint=True,
        length=40,
        values_callable=lambda members: [*map(str, members)],
    )


class Subject(Base):
    """What a workflow works on: a publication or a protocol.

    A subclass adds `source_hash`, an integer that changes whenever the text that steps read does.
    """

    __abstract__ = True

    id: Mapped[Id] = mapped_column(sort_order=-1)
    llm_data: Mapped[JsonObject]
    # No step works on a hidden subject, but what the steps have written is kept.
    hidden: Mapped[Flag]
    # A confidential subject goes only to loopback and to the hosts that its owner has agreed to.
    confidential: Mapped[Flag]
    allowed_hosts: Mapped[Texts]
    created_at: Mapped[Now]

    @property
    def label(self) -> str:
        """How messages name this record."""
        raise NotImplementedError
