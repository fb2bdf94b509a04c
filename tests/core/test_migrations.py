from importlib.resources import files

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from migrations import is_ours
from models.base import Base
from pipeline.database import schema
from pipeline.database.connection import make_engine


def test_migrations_produce_the_declared_models(database):
    with database() as session:
        context = MigrationContext.configure(session.connection(), opts={"include_name": is_ours})
        assert compare_metadata(context, Base.metadata) == []


def test_constraints_and_indexes_are_the_declared_ones(database):
    """Alembic's comparison overlooks check constraints, index predicates and defaults."""
    describe = """
        SELECT conrelid::regclass::text || ' ' || pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace = current_schema()::regnamespace
        UNION SELECT replace(indexdef, schemaname || '.', '') FROM pg_indexes WHERE schemaname = current_schema()
        UNION SELECT concat_ws(' ', table_name, column_name, column_default, generation_expression)
        FROM information_schema.columns JOIN pg_tables ON (schemaname, tablename) = (table_schema, table_name)
        WHERE table_schema = current_schema()
    """
    with database() as session:
        migrated = {line for line in session.scalars(text(describe)) if "procrastinate" not in line}
        session.execute(text("CREATE SCHEMA declared; SET LOCAL search_path = declared, public"))
        Base.metadata.create_all(session.connection(), checkfirst=False)
        assert set(session.scalars(text(describe))) == {line for line in migrated if "alembic" not in line}


def test_the_frozen_queue_schema_is_the_pinned_library_s():
    frozen = files("migrations").joinpath("procrastinate-3.10.0.sql").read_text()
    assert frozen.endswith(files("procrastinate.sql").joinpath("schema.sql").read_text())


def test_revisions_are_numbered_one_after_another():
    numbers = sorted(int(f.name[:4]) for f in (files("migrations") / "versions").iterdir() if f.name.endswith(".py"))
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_database_of_a_later_release_is_left_alone(database_url, cli):
    engine = make_engine(database_url)
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "9999" in cli("db", "migrate").stdout
    with engine.connect() as connection:
        assert schema.current_revision(connection) == "9999"
    engine.dispose()
