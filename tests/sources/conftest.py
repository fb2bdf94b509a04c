import json
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import select

from models.publication import Publication


@pytest.fixture
def load(database, cli):
    """Imports text as a file of its own, and returns the counts."""
    numbers = count(1)

    def load(text, *options, name=None, status=0):
        path = Path(name or f"export-{next(numbers)}")
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return json.loads(cli("import", path, "--json", *options, status=status).stdout)

    return load


@pytest.fixture
def rows(database):
    def rows(**which):
        with database() as session:
            return session.scalars(select(Publication).filter_by(**which).order_by(Publication.id)).all()

    return rows
