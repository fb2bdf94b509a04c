"""Finds the machine's own PostgreSQL programs. bin/setup runs this module to learn whether to install them."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from services.errors import PipelineError

OLDEST = 14

_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/pipeline-postgresql/bin",
)


def find_programs(version: int | None = None) -> Path:
    """The folder of a server of that major version, or of any that is new enough."""
    for folder in _folders():
        if (folder / "initdb").exists() and (folder / "postgres").exists():
            printed = subprocess.run([folder / "postgres", "--version"], capture_output=True, text=True).stdout
            found = int(match[0]) if (match := re.search(r"\d+", printed)) else 0
            if found == version or (version is None and found >= OLDEST):
                return folder
    wanted = f"PostgreSQL {version}, which made this database," if version else f"PostgreSQL {OLDEST} or later"
    raise PipelineError(
        f"{wanted} is not installed. Set DATABASE_URL to a server, or install it with one of:\n"
        f"  sudo apt-get install postgresql{f'-{version}' if version else ''}\n"
        f"  brew install postgresql@{version or 17}\n"
        f"  conda create --prefix {Path(sys.prefix, 'postgresql')} --channel conda-forge postgresql={version or 17}"
    )


def _folders() -> Iterator[Path]:
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    yield Path(sys.prefix, "postgresql", "bin")
    yield Path(sys.base_prefix, "bin")
    for pattern in _USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


if __name__ == "__main__":
    print(find_programs())
