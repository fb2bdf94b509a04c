"""The output folder. A workbook in it that someone may have edited is never replaced."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

import orjson

from services.errors import PipelineError
from services.protocols.report.artifacts import COMPARISON_FILES, json_files, soa_csv
from services.protocols.report.notices import Notice
from services.protocols.report.review import Review
from services.protocols.report.workbook import workbook

WORKBOOK = "Extracted_KRIs.xlsx"
# The hashes of the workbooks as they were written, a line each.
_RECORD = ".workbooks"


def prepare(folder: Path) -> None:
    """Before any call is paid for."""
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()


def write_files(folder: Path, review: Review, notices: Sequence[Notice], *, keep: Path | None = None) -> Path:
    """Returns where the workbook went. `keep` is a file that must stay as it is: the golden set."""
    files = {name: orjson.dumps(value, option=orjson.OPT_INDENT_2) for name, value in json_files(review).items()}
    # The mark makes Excel read ± and ≥ as UTF-8.
    files["soa_table.csv"] = soa_csv(review.ontology).encode("utf-8-sig")
    content = workbook(review, notices)
    with _writing(folder):
        for name in set(COMPARISON_FILES) - set(files):
            (folder / name).unlink(missing_ok=True)
        for name, data in files.items():
            _replace(next(path for path in _names(folder / name) if not _is_same(path, keep)), data)
        record = folder / _RECORD
        written = record.read_text(errors="replace").split() if record.exists() else []
        _replace(record, "\n".join([*written, sha256(content).hexdigest()]).encode())
        path = next(p for p in _names(folder / WORKBOOK) if _is_ours(p, written) and not _is_same(p, keep))
        _replace(path, content)
    return path


def _names(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}_{number}") for number in count(2))


def _is_same(path: Path, other: Path | None) -> bool:
    return other is not None and path.resolve() == other.resolve()


def _is_ours(path: Path, written: Sequence[str]) -> bool:
    """Excel and LibreOffice put a lock file beside a workbook that is open, and may have unsaved edits."""
    is_open = any(path.with_name(lock).exists() for lock in (f"~${path.name}", f".~lock.{path.name}#"))
    return not path.exists() or (not is_open and sha256(path.read_bytes()).hexdigest() in written)


def _replace(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PipelineError(f"Cannot write to {folder}: {error.strerror}. Choose another --out.") from error
