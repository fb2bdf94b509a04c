"""Moves a whole database with PostgreSQL's own pg_dump and pg_restore."""

import os
import subprocess
import tempfile
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from pipeline.database import database_url, private_url
from pipeline.database.connection import CONNECTION_OPTIONS
from pipeline.database.programs import find_programs
from pipeline.settings import Settings
from services.errors import PipelineError

# A database with no row in these has nothing that a user would miss.
_USER_TABLES = ("publications", "protocols", "clinical_trials", "llm_calls")


def back_up(settings: Settings, path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            _run("pg_dump", database_url(settings), "--format=custom", f"--file={draft}")
            draft.replace(path)
    except OSError as error:
        raise PipelineError(f"Cannot write {path}: {error.strerror}.") from error


def restore(settings: Settings, path: Path) -> None:
    """Into a database that holds no data, in one transaction."""
    with path.open("rb") as file:
        if file.read(5) != b"PGDMP":
            raise PipelineError(f"{path} is no backup. Give a file that `pipeline db backup` wrote.")
    url = database_url(settings)
    with _connect(url) as connection:
        tables = {name for (name,) in connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")}
        held = [
            t for t in _USER_TABLES if t in tables and connection.execute(f"SELECT FROM {t} LIMIT 1".encode()).rowcount
        ]
    if held:
        raise PipelineError(
            f"This database already holds {held[0]}, which a restore would replace. "
            "Point DATABASE_URL at an empty database, or PIPELINE_HOME at a new folder."
        )
    if not settings.database_url:
        url = private_url(settings, "pipeline", fresh=True)
    # A platform's release step may have made the tables already.
    _run("pg_restore", url, "--single-transaction", "--clean", "--if-exists", str(path.absolute()))
    with _connect(url) as connection:
        connection.execute("ANALYZE")


def _connect(url: str) -> psycopg.Connection[tuple[str]]:
    try:
        return psycopg.connect(url, **CONNECTION_OPTIONS)
    except psycopg.OperationalError as error:
        raise PipelineError(f"The database is not available: {error}\nCheck DATABASE_URL.") from error


def _run(program: str, url: str, *arguments: str) -> None:
    with _connect(url) as connection:
        version = connection.info.server_version // 10_000
    # The password goes by the environment, as anyone on the machine can read a command line.
    parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    secret = {"PGPASSWORD": parts.pop("password")} if "password" in parts else {}
    command = [find_programs(version) / program, "--no-owner", "--no-privileges", "--no-password"]
    done = subprocess.run(
        [*map(str, command), f"--dbname={make_conninfo('', **parts)}", *arguments],
        env=os.environ | secret,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise PipelineError(f"{program} failed, and nothing was changed: {done.stderr.strip()[:1_000]}")
