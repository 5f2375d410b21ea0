"""The records that an import could not use."""

import json
import os
from pathlib import Path
from typing import IO

from graphrec.results.imports import Rejected

_SHOWN = 10
_KEPT_LENGTH = 100_000


class Rejects:
    """Counts them all, keeps the first few, and saves them to a file that only its owner can read."""

    def __init__(self, path: Path | None = None) -> None:
        self.path, self.count = path, 0
        self.first: list[Rejected] = []
        self._file: IO[str] | None = None

    def add(self, file: str, line: int, reason: str, record: object) -> None:
        self.count += 1
        if len(self.first) < _SHOWN:
            self.first.append(Rejected(file, line, reason))
        if self.path is None:
            return
        if self._file is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            handle = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
            self._file = os.fdopen(handle, "w", encoding="utf-8")
        # The record is saved as one text, so that no reader takes this file for an export or a table.
        text = record if isinstance(record, str) else json.dumps(record, ensure_ascii=False, default=str)
        entry = {"file": file, "line": line, "reason": reason, "rejected": text[:_KEPT_LENGTH]}
        print(json.dumps(entry), file=self._file)

    def close(self) -> None:
        if self._file:
            self._file.close()
