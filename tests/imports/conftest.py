"""Fixtures for looking at what an import wrote, and for reading files without a database."""

from contextlib import closing

import pytest

from graphrec.ingest.contract import Options
from graphrec.ingest.reading import read

EDGES = (
    "MATCH (a)-[r]->(b) WHERE type(r) = $type RETURN coalesce(a.id, a.path) AS a, coalesce(b.id, b.path, b.name) AS b"
)
STATE = """
    MATCH (n) WHERE NOT n:GraphRecFormat RETURN labels(n) AS kind, properties(n) AS values
    UNION ALL MATCH (a)-[r]->(b)
    RETURN [type(r), coalesce(a.id, a.path), coalesce(b.id, b.path, b.name)] AS kind, properties(r) AS values
"""


@pytest.fixture
def edges(cypher):
    """`edges("FOLLOWS")` gives sorted "a>b" texts, a doubled relationship twice."""
    return lambda kind: sorted(f"{row['a']}>{row['b']}" for row in cypher(EDGES, type=kind))


@pytest.fixture
def state(cypher):
    """All nodes and relationships, in a form that can be compared."""
    return lambda: sorted(f"{row['kind']} {sorted(row['values'].items())}" for row in cypher(STATE))


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.fixture
def parsed(saved):
    """`parsed("follows.csv", text, "follows", "follower")` gives those columns' rows, and the rejected records."""

    def parse(name, content, table, *names, **options):
        with closing(read([saved(name, content)], Options(**options))) as reading:
            return reading.table(table).select(names).rows(), reading.rejects.first

    return parse
