"""The registry of steps."""

from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, Flag, JsonObject


class WorkflowStep(Base):
    __tablename__ = "workflow_steps"

    name: Mapped[str] = mapped_column(primary_key=True)

    # Synced from the code.
    position: Mapped[int]
    workflow: Mapped[str]
    service_class: Mapped[str]
    can_skip: Mapped[bool]

    # The operator's; a sync leaves them alone. Null means the step's default.
    enabled: Mapped[bool]
    # No process starts its rows, and they stay as they are. Unlike disabling, it lets no later step go on.
    paused: Mapped[Flag]
    model: Mapped[str | None]
    first_model: Mapped[str | None]
    effort: Mapped[str | None]
    # "live", "flex" or "batch".
    mode: Mapped[str | None]
    concurrency: Mapped[int | None]
    max_output_tokens: Mapped[int | None]
    options: Mapped[JsonObject]

    # Whether its workflow has been run. Until then the step has no rows.
    in_use: Mapped[bool]
    # A hash of the settings under which every subject was last advanced.
    routing: Mapped[str | None]
