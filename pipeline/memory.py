"""Settings of Python's garbage collector and of the C library's allocator."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, and each would grow to hold the largest page that it has ever met."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


@contextmanager
def rare_collections(objects: int = 50_000) -> Iterator[None]:
    """Start-up, records and rows make many objects and few cycles; the default thresholds cost a tenth of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(objects, 5, 5)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
