"""A model's rate limits, as its replies state them, and how far ahead the fleet has booked them."""

from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Now


class RateLimit(Base):
    __tablename__ = "rate_limits"

    host: Mapped[str] = mapped_column(primary_key=True)
    model: Mapped[str] = mapped_column(primary_key=True)
    # Null where the server states none.
    requests_per_minute: Mapped[float | None]
    tokens_per_minute: Mapped[float | None]
    booked_until: Mapped[Now]
