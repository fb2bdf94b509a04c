"""What a released version stored must open whole. Never make a released dump again: write a migration."""

import json
import subprocess
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest

from pipeline.database import private_url
from pipeline.settings import Settings

DUMPS = sorted(Path(__file__).parent.glob("*.dump"))
# What the code keeps up to date by itself. A migration that moves a column names it here, and tests the move.
MAY_CHANGE = {
    "alembic_version": {"version_num"},
    "workflow_steps": {"position", "service_class", "routing", "can_skip", "workflow", "updated_at"},
}


def contents(url):
    with psycopg.connect(url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        return {name: [row for (row,) in connection.execute(f"SELECT to_jsonb(t) FROM {name} t")] for (name,) in tables}


def values(rows, columns):
    return {json.dumps([row[column] for column in columns], sort_keys=True) for row in rows}


def test_this_version_has_a_dump():
    assert f"{version('pipeline')}.dump" in [dump.name for dump in DUMPS]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_database_opens_whole_and_buys_nothing_again(dump, cluster, cli, stand_in, monkeypatch):
    untouched, opened = (private_url(Settings(home=cluster.home), name, fresh=True) for name in ("as_was", "opened"))
    subprocess.run([cluster.programs() / "pg_restore", "--no-owner", f"--dbname={untouched}", dump], check=True)
    monkeypatch.setenv("DATABASE_URL", opened)
    cli("db", "restore", dump)

    before, after = contents(untouched), contents(opened)
    assert all(before[table] for table in ("llm_calls", "trial_comparisons", "fact_reviews", "protocols"))
    for table, rows in before.items():
        columns = sorted({column for row in rows for column in row} - MAY_CHANGE.get(table, set()))
        assert not rows or values(rows, columns) <= values(after[table], columns), table

    cli("run", "publications"), cli("run", "extract_pico"), cli("run", "extract_eligibility_rules")
    assert stand_in.asked == []
    papers = map(json.loads, cli("export", "evidence", "--format", "jsonl", "--include-superseded").stdout.splitlines())
    medians = {fact.get("value"): fact for paper in papers for fact in paper["measurements"]}
    assert (medians[8.4]["verdict"], medians[8.4]["assessor"]) == ("corrected", "investigator")
    assert 13.1 not in medians
