"""Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rare_collections(objects: int = 50_000) -> Iterator[None]:
    """Start-up, records and rows make many objects and few cycles; the default thresholds cost a tenth of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(objects, 5, 5)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
