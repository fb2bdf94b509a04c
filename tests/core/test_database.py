import json
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from pipeline.database import private_url
from pipeline.database.cluster import Cluster
from pipeline.database.programs import find_programs
from pipeline.settings import Settings
from services.errors import PipelineError


def test_the_private_database_starts_by_itself_and_takes_a_backup(add, cli, monkeypatch, tmp_path):
    add("red", pmid="123")
    cli("run", "name_colour")
    cli("db", "backup", "all.dump")
    assert stat.S_IMODE(Path("all.dump").stat().st_mode) == 0o600
    assert "already holds publications" in cli("db", "restore", "all.dump", status=1).stderr

    closed = tmp_path / "closed"
    closed.mkdir(mode=0o700)
    cluster = Cluster(closed / ("a long 'name' " * 12) / "home")
    monkeypatch.delenv("DATABASE_URL")
    monkeypatch.setenv("PIPELINE_HOME", str(cluster.home))
    try:
        with ThreadPoolExecutor() as pool:
            (url,) = set(pool.map(lambda _: private_url(Settings.load(), "pipeline"), range(2)))
        with psycopg.connect(url) as connection:
            assert connection.execute("SHOW listen_addresses").fetchone() == ("",)
        assert stat.S_IMODE(closed.stat().st_mode) == 0o700

        cli("db", "restore", "all.dump")
        assert "Stopped" in cli("db", "stop").stdout
        assert json.loads(cli("show", "123", "--json").stdout)["llm_data"] == {"colour": "red"}
    finally:
        cluster.stop()
        shutil.rmtree(cluster.folder)


def test_a_backup_restores_over_empty_tables(database_url, add, cli):
    add("red")
    cli("db", "backup", "all.dump")
    with psycopg.connect(database_url) as connection:
        connection.execute("TRUNCATE publications, step_results CASCADE")
    assert "1 publications" in cli("db", "restore", "all.dump").stdout
    Path("other.txt").write_text("SELECT 1")
    assert "is no backup" in cli("db", "restore", "other.txt", status=1).stderr


def test_a_database_url_is_migrated_only_when_asked(cluster, cli, monkeypatch):
    url = private_url(Settings(home=cluster.home), "unmigrated", fresh=True)
    monkeypatch.setenv("DATABASE_URL", url.replace("postgresql://", "postgres://"))
    assert "pipeline db migrate" in cli("status", status=1).stderr
    cli("db", "migrate")
    assert json.loads(cli("status", "--json").stdout)["publications"] == 0


def test_a_dyno_needs_a_database_url(cli, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    assert "DATABASE_URL" in cli("status", status=1).stderr


@pytest.mark.parametrize("url", ["mysql://me:hunter2@host/db", "postgres://me:hunter2@/db?host=/tmp/no-server-here"])
def test_a_bad_database_url_gets_a_message_without_its_password(cli, monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    said = cli("status", status=1).stderr
    assert "DATABASE_URL" in said and "hunter2" not in said


def test_missing_programs_name_the_command_that_installs_them():
    with pytest.raises(PipelineError, match="apt-get install postgresql-99"):
        find_programs(99)


def test_settings_come_from_a_dotenv_file_and_the_environment_wins(monkeypatch):
    Path(".env").write_text("\ufeffPIPELINE_DAILY_BUDGET=3\nPIPELINE_MODEL=mine\n")
    monkeypatch.setenv("PIPELINE_MODEL", "yours")
    assert (Settings.load().daily_budget, Settings.load().model) == (3, "yours")
    monkeypatch.setenv("PIPELINE_DAILY_BUDGET", "$25")
    with pytest.raises(PipelineError, match="PIPELINE_DAILY_BUDGET"):
        Settings.load()
