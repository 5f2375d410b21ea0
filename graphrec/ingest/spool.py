"""Holding an import's rows between reading and writing, in bounded memory."""

import io
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import IO

import polars as pl

from graphrec.ingest.tables import TABLES

MEMORY = 512 << 20
"""Bytes of rows to keep in memory, and about the size of a part."""
_BUCKETS = 256


class Spool:
    """Rows by table. What outgrows MEMORY goes to a nameless temporary file, which a killed import cannot leave."""

    def __init__(self) -> None:
        self.rows: Counter[str] = Counter()
        self._held: dict[str, list[pl.DataFrame]] = defaultdict(list)
        self._held_bytes = 0
        self._file: IO[bytes] | None = None
        self._pieces: dict[str, dict[int, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))

    def add(self, table: str, rows: pl.DataFrame) -> None:
        if len(rows):
            self.rows[table] += len(rows)
            self._held[table].append(rows)
            self._held_bytes += _size(rows)
        if self._held_bytes > MEMORY:
            for held in list(self._held):
                self._spill(held)
            self._held_bytes = 0

    def parts(self, table: str) -> Iterator[pl.DataFrame]:
        """The table's rows. Those that agree in the first column of its key are in one part, in their order."""
        if table not in self._pieces:
            if table in self._held:
                yield pl.concat(self._held[table])
            return
        self._spill(table)
        assert self._file
        frames: list[pl.DataFrame] = []
        size = 0
        for _, pieces in sorted(self._pieces[table].items()):
            for start, length in pieces:
                self._file.seek(start)
                frames.append(pl.read_ipc(self._file.read(length)))
                size += _size(frames[-1])
            if size > MEMORY // 2:
                yield pl.concat(frames, rechunk=True)
                frames, size = [], 0
        if frames:
            yield pl.concat(frames, rechunk=True)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _spill(self, table: str) -> None:
        if table not in self._held:
            return
        self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
        rows = pl.concat(self._held.pop(table)).with_columns(bucket=pl.col(TABLES[table].key[0]).hash() % _BUCKETS)
        for (bucket,), piece in rows.partition_by("bucket", as_dict=True, include_key=False).items():
            packed = io.BytesIO()
            piece.write_ipc(packed, compression="lz4", compat_level=pl.CompatLevel.oldest())
            start = self._file.seek(0, io.SEEK_END)
            self._pieces[table][bucket].append((start, self._file.write(packed.getbuffer())))


def _size(rows: pl.DataFrame) -> int:
    """Polars' estimate leaves out the 16 bytes that each cell of text takes, even an empty one."""
    return int(rows.estimated_size()) + 16 * rows.height * rows.width
