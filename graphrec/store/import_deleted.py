"""Tombstones of what a stream has deleted, so that importing an earlier file again revives nothing."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b

from graphrec.store.import_writer import Writer, chunks


class Tombstones:
    """Digests of ids by kind of deletion. The ids themselves are not kept, since they name people."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._digests: dict[str, set[int]] = defaultdict(set)
        for piece in writer.db.rows("import/deleted/read"):
            self._digests[piece["kind"]].update(piece["digests"])

    def among(self, kind: str, ids: Iterable[str]) -> list[str]:
        digests = self._digests[kind]
        return [id for id in ids if _digest(id) in digests] if digests else []

    def add(self, kind: str, ids: Iterable[str]) -> None:
        new = sorted(set(map(_digest, ids)) - self._digests[kind])
        self._writer.each(lambda step, piece: step.write("deleted/add", kind=kind, digests=piece), chunks(new))
        self._digests[kind].update(new)


def _digest(id: str) -> int:
    return int.from_bytes(blake2b(id.encode(), digest_size=8).digest(), signed=True)
