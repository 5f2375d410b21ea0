"""The one place where Cypher is loaded."""

import re
from dataclasses import dataclass, field, replace
from zlib import crc32

from graphrec.shipped import CYPHER
from graphrec.store.includes import expand
from graphrec.store.mapping import Mapping
from graphrec.store.renaming import rename


@dataclass(frozen=True)
class Queries:
    """The files in cypher/ in the graph's own names, by their path without the ending, such as `network/follows`."""

    mapping: Mapping = field(default_factory=Mapping)
    _loaded: dict[str, str] = field(default_factory=dict, repr=False, compare=False)

    def __getitem__(self, name: str) -> str:
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def _load(self, name: str) -> str:
        text = _read(name)
        if self.mapping == Mapping():
            return text
        if not name.startswith("schema/"):
            return rename(text, self.mapping)
        # These see ids as they are stored. An index on other names is another index, so it needs a name of its own.
        renamed = rename(text, replace(self.mapping, integer_ids={}))
        return (
            text
            if renamed == text
            else re.sub(r"\bgraphrec_\w+(?= IF)", rf"\g<0>_{crc32(renamed.encode()):x}", renamed)
        )


def _read(name: str) -> str:
    return expand((CYPHER / f"{name}.cypher").read_text(encoding="utf-8"), _read)
