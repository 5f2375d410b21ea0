"""The one place where Cypher is loaded."""

from functools import cache

from graphrec.shipped import CYPHER


class Queries:
    """The files in cypher/, by their path without the ending, such as `network/follows`."""

    def __getitem__(self, name: str) -> str:
        return _read(name)


@cache
def _read(name: str) -> str:
    return (CYPHER / f"{name}.cypher").read_text(encoding="utf-8")
