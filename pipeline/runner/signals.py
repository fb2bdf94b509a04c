"""Ending on SIGTERM, Ctrl-C or a closed terminal within the 30 s that a platform such as Heroku allows."""

import asyncio
import math
import os
import signal
import threading
import time
from collections.abc import Callable

import structlog

log = structlog.get_logger()

DRAIN = 20
DEADLINE = 24


class Shutdown:
    """Calls `stop` on a signal, and gives calls in flight DRAIN seconds. A second Ctrl-C ends that wait."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self._drain_until = math.inf
        # For when the database is away as well, and nothing can be stored.
        self._last_resort = threading.Timer(DEADLINE, os._exit, [1])
        self._last_resort.daemon = True

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() >= self._drain_until

    def __enter__(self) -> None:
        if threading.current_thread() is threading.main_thread():
            # `nohup` has asked for a hang-up to be ignored.
            hang_up = [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
            for number in (signal.SIGTERM, signal.SIGINT, *hang_up):
                asyncio.get_running_loop().add_signal_handler(number, self._on_signal, number)

    def __exit__(self, *exception: object) -> None:
        self._last_resort.cancel()

    def _on_signal(self, number: int) -> None:
        if self._drain_until == math.inf:
            log.warning("stopping", detail=f"Waiting up to {DRAIN} s for answers that are already paid for.")
            self._drain_until = time.monotonic() + DRAIN
            self._last_resort.start()
            self._stop()
        elif number == signal.SIGINT:
            self._drain_until = 0
