"""What opening Neo4j Browser and exporting leave behind."""

from dataclasses import dataclass

from graphrec.shipped import CYPHER


@dataclass(frozen=True)
class BrowserKit:
    url: str
    """Opens Browser on the database with a first query in the editor. It holds no password."""
    queries_zip: str
    """The saved queries for the classic Browser."""
    queries_csv: str
    """The saved queries for the new Browser."""
    style: str


@dataclass(frozen=True)
class Export:
    kind: str
    path: str
    rows: int


def export_kinds() -> list[str]:
    """What can be exported: one kind for each query in cypher/export/."""
    return sorted(path.stem for path in (CYPHER / "export").glob("*.cypher"))
