"""Reads a large file in a process of its own, so that parsing and storing each have a core."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from pathlib import Path

from services.sources import formats
from services.sources.records import BadFile, Placed

BATCH = 1_000


def read_ahead(path: Path, progress: Callable[[int], object]) -> Iterator[Placed]:
    """As `formats.read`, errors included."""
    ours, theirs = Pipe(duplex=False)
    reader = Process(target=_send, args=(path, theirs, ours), daemon=True)
    with closing(theirs):
        reader.start()
    try:
        while (sent := ours.recv()) is not None:
            if isinstance(sent, Exception):
                raise sent
            size, items = sent
            progress(size)
            yield from items
    except EOFError:
        raise BadFile("the process that read it died, perhaps for lack of memory; import it again") from None
    finally:
        reader.kill()
        reader.join()
        ours.close()


def _send(path: Path, pipe: Connection, other_end: Connection) -> None:
    # Or this process would wait on the pipe forever, were its parent killed.
    other_end.close()
    sizes: list[int] = []
    items: list[Placed] = []

    def flush() -> None:
        pipe.send((sum(sizes), items))
        sizes.clear()
        items.clear()

    with suppress(KeyboardInterrupt, BrokenPipeError):
        ending = None
        try:
            with path.open("rb") as stream:
                for item in formats.read(stream, sizes.append):
                    items.append(item)
                    if len(items) == BATCH:
                        flush()
        except Exception as error:
            ending = error
        flush()
        pipe.send(ending)
