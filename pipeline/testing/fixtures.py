"""pytest fixtures. Load them with `pytest_plugins = ["pipeline.testing.fixtures"]` in a conftest.py."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import psycopg
import pytest
from click.testing import CliRunner, Result
from pydantic import SecretStr

from models.publication import Publication
from pipeline.cli import main
from pipeline.database import Database, open_database, private_url
from pipeline.database.cluster import Cluster
from pipeline.settings import Settings
from pipeline.testing.answers import emptiest
from pipeline.testing.stand_in import StandIn
from services.workflow import catalog
from services.workflow.advance import advance

_serial = count(1)


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    """No test sees the developer's key, database or `.env`."""
    for name in list(os.environ):
        if name.startswith(("PIPELINE_", "OPENAI_", "NCBI_")) or name in ("DATABASE_URL", "DYNO"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIPELINE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PIPELINE_RETRY_WAIT", "0.01")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def cluster() -> Iterator[Cluster]:
    """A real PostgreSQL with a migrated database named `template`."""
    cluster = Cluster(Path(tempfile.mkdtemp(prefix="pipeline-test-")))
    try:
        url = private_url(Settings(home=cluster.home), "template")
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        with open_database(Settings(database_url=SecretStr(url)), migrate=True):
            pass
        yield cluster
    finally:
        cluster.stop()
        shutil.rmtree(cluster.home)


@pytest.fixture
def database_url(cluster: Cluster, monkeypatch: pytest.MonkeyPatch) -> Iterator[str]:
    """An empty, migrated database, which commands find through DATABASE_URL."""
    name = f"test_{next(_serial)}"
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE template".encode())
    monkeypatch.setenv("DATABASE_URL", cluster.url(name))
    yield cluster.url(name)
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())


@pytest.fixture
def database(database_url: str) -> Iterator[Database]:
    with open_database() as database:
        yield database


@pytest.fixture
def cli() -> Callable[..., Result]:
    """Runs `pipeline` in this process, and fails the test unless it exits with `status`."""

    def invoke(*arguments: object, status: int | None = 0, input: str | bytes | None = None) -> Result:
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], input, catch_exceptions=False)
        assert status is None or result.exit_code == status, f"exit status {result.exit_code}:\n{result.output}"
        return result

    return invoke


@pytest.fixture
def add_publication(database: Database) -> Callable[..., int]:
    """Stores a publication with the given columns and returns its id."""

    def add(**columns: Any) -> int:
        with database.begin() as session:
            publication = Publication(**{"title": "An invented trial", **columns})
            session.add(publication)
            session.flush()
            advance(session, [publication.id])
            return publication.id

    return add


@pytest.fixture
def use_steps(database: Database, monkeypatch: pytest.MonkeyPatch) -> Callable[..., None]:
    """Makes the given step classes the only ones."""

    def use(*classes: catalog.StepClass) -> None:
        ordered = catalog.in_order(classes)
        monkeypatch.setattr(catalog, "step_classes", lambda: ordered)
        with open_database():
            pass

    return use


@pytest.fixture
def stand_in(monkeypatch: pytest.MonkeyPatch) -> Iterator[StandIn]:
    """The model server that commands call. Set its `answer`, and read its `asked`."""
    with StandIn(emptiest) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server
