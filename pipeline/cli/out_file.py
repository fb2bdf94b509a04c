"""The file after `-o`. It is written whole or not at all, so a command that fails leaves the earlier file as it was."""

import errno
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import click

from services.errors import PipelineError

_SUFFIXES = {"md": "markdown", "txt": "text"}


def output_option(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command its open file as `output`. Click's own atomic files replace the old one even after an error."""

    @wraps(command)
    def writing(*, output: str, **options: Any) -> None:
        if output == "-":
            command(output=sys.stdout.buffer, **options)
            sys.stdout.buffer.flush()
        else:
            with _replacing(Path(output)) as file:
                command(output=file, **options)

    path = click.Path(dir_okay=False, readable=False, writable=True, allow_dash=True)
    return click.option("-o", "--output", type=path, default="-", help="The file to write.")(writing)


def format_option(formats: Sequence[str]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    choice = click.Choice(formats, case_sensitive=False)
    return click.option("--format", "format_", type=choice, help="[default: by -o, or csv]")


def format_of(asked: str | None, output: BinaryIO, formats: Sequence[str]) -> str:
    named = Path(str(getattr(output, "name", "")))
    suffix = named.suffix.lower().lstrip(".")
    if (chosen := asked or _SUFFIXES.get(suffix, suffix) or "csv") not in formats:
        raise click.UsageError(f"The name {named.name} does not show the format. Pass --format {'|'.join(formats)}.")
    if chosen == "xlsx" and output.isatty():
        raise click.UsageError("A workbook needs a file. Pass -o NAME.xlsx.")
    if suffix == "xlsx" and chosen != "xlsx":
        raise click.UsageError(f"Excel could not open {chosen} named {named.name}. Change --format or the name.")
    return chosen


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():
        # A pipe or a device must stay what it is.
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(prefix=".partial-", dir=target.parent)
    except OSError as error:
        raise _cannot_write(path, error) from error
    with folder:
        draft = Path(folder.name, path.name)
        try:
            with draft.open("wb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or error.filename == str(draft):
                raise _cannot_write(path, error) from error
            raise


def _cannot_write(path: Path, error: OSError) -> PipelineError:
    return PipelineError(f"Cannot write {path}: {error.strerror}. Choose another -o.")
