"""Limits far above real use. They turn a damaged or hostile file into a quick refusal."""

ID_LENGTH = 1_000
"""Characters in an id, a handle or anything else that Neo4j indexes, which it cannot do beyond 8 kB."""
TEXT_LENGTH = 1_000_000
RECORD_LENGTH = 32_000_000
"""Characters in one JSON record or one row of a table."""
NESTING = 200
COLUMNS = 2_000
PACKING_DEPTH = 4
"""Layers of archives and compression. A .tar.gz has two."""


def unpacked_bytes(packed_bytes: int) -> int:
    """How much a file may unpack to. Tweets as JSON shrink about 10 times, and a run of one byte 1,000 times."""
    return min(max(256 << 20, 200 * packed_bytes), 1 << 40)
