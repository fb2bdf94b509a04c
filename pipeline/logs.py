"""Logs go to standard error: JSON lines, or only warnings beside a terminal's progress bar."""

import logging
import sys
from contextlib import suppress

import structlog
from tqdm import tqdm


class _AboveTheBar:
    def __init__(self, *name: object) -> None:
        self.debug = self.info = self.warning = self.error = self._write

    def _write(self, line: str) -> None:
        # A reader that has gone, as `tee` does on Ctrl-C, must not cost the answers in flight.
        with suppress(OSError):
            # In one piece, as workers may share the stream.
            tqdm.write(f"{line}\n", file=sys.stderr, end="")


def configure_logs(*, quiet: bool | None = None) -> None:
    """`quiet` leaves out all but warnings; by default that is so on a terminal."""
    on_terminal = sys.stderr.isatty()
    quiet = on_terminal if quiet is None else quiet
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="%H:%M:%S" if on_terminal else "iso", utc=not on_terminal),
            structlog.dev.ConsoleRenderer(pad_event_to=0) if on_terminal else structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING if quiet else logging.INFO),
        logger_factory=_AboveTheBar,
    )
    # We report their failures ourselves, and the SDK's debug lines would hold document text.
    for name in ("procrastinate", "psycopg", "sqlalchemy.pool", "openai"):
        logging.getLogger(name).disabled = True
        logging.getLogger(name).propagate = False
        logging.getLogger(name).addHandler(logging.NullHandler())
