"""Write an export, import it, and look at what is in the database."""

import json

import pytest


class Stored:
    def __init__(self, cypher):
        self._cypher = cypher

    def pairs(self, type):
        rows = self._cypher(f"MATCH (a)-[:{type}]->(b) RETURN a.id AS a, coalesce(b.id, b.name) AS b")
        return sorted((row["a"], row["b"]) for row in rows)

    def values(self, label, property):
        """By id, for the nodes that have the property."""
        rows = self._cypher(
            f"MATCH (n:{label}) WHERE n.{property} IS NOT NULL RETURN n.id AS id, n.{property} AS value"
        )
        return {row["id"]: row["value"] for row in rows}

    @property
    def texts(self):
        return self.values("Tweet", "text")

    @property
    def accounts(self):
        return set(self.values("User", "id"))

    @property
    def everything(self):
        """All imported nodes and relationships with their properties, as one text."""
        nodes = self._cypher("MATCH (n) WHERE n:User OR n:Tweet OR n:Hashtag RETURN properties(n) AS n")
        edges = self._cypher("MATCH (a)-[r]->(b) RETURN a.id, type(r), properties(r), b.id, b.name")
        return "\n".join(sorted(json.dumps(row, sort_keys=True, default=str) for row in nodes + edges))


@pytest.fixture
def stored(cypher):
    return Stored(cypher)


@pytest.fixture
def write(tmp_path_factory):
    """Writes text, bytes or JSON by file name into a new folder. Returns the only file, or else the folder."""

    def write(files):
        folder = tmp_path_factory.mktemp("export")
        for name, content in files.items():
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return folder / next(iter(files)) if len(files) == 1 else folder

    return write


@pytest.fixture
def load(graph, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda files, **options: graph.load(write(files), **options)
