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


def find_programs(version: int = OLDEST, *, or_later: bool = True) -> Path:
    """The folder of a server of that major version."""
    for folder in _folders():
        if (folder / "initdb").exists() and (folder / "postgres").exists():
            printed = subprocess.run([folder / "postgres", "--version"], capture_output=True, text=True).stdout
            found = int(match[0]) if (match := re.search(r"\d+", printed)) else 0
            if found == version or (or_later and found > version):
                return folder
    wanted = f"PostgreSQL {version}{' or later' if or_later else ', which made this database,'}"
    is_any = or_later and version == OLDEST
    major = 17 if is_any else version
    raise PipelineError(
        f"{wanted} is not installed. Set DATABASE_URL to a server, or install it with one of:\n"
        f"  sudo apt-get install postgresql{'' if is_any else f'-{version}'}\n"
        f"  brew install postgresql@{major}\n"
        f"  conda create --prefix {Path(sys.prefix, 'postgresql')} --channel conda-forge postgresql={major}"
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
