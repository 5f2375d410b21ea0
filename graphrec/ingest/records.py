"""Streaming JSON: one array, one object a line, or objects one after another."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from graphrec.errors import InputError
from graphrec.ingest import limits
from graphrec.ingest.files import UNDECODED, WRONG_ENCODING

_CHUNK = 1 << 20
_GAP = re.compile(r"[\s,;\ufeff\x1e]*")
_DECODE = json.JSONDecoder(strict=False).raw_decode
_TOO_LONG = f"is broken, or longer than the limit of {limits.RECORD_LENGTH:,} characters"


@dataclass(frozen=True)
class Broken:
    """Text in place of a record."""

    reason: str
    text: str


def json_records(stream: IO[str], path: str, after: str | None = None) -> Iterator[tuple[int, Any]]:
    """Each record, or a Broken, with its line. With `after`, those of the array whose `[` ends that pattern."""
    scan = _Scanner(stream)
    if after and not scan.skip_past(after):
        raise InputError(f"{path} does not hold the list that a file of its name should. Download the export again.")
    depth = int(after is not None)
    while sign := scan.next_sign():
        if sign in "[]":
            depth += 1 if sign == "[" else -1
            scan.advance(scan.at + 1)
            if after and not depth:
                return
            if depth > limits.NESTING:
                raise InputError(f"{path} nests more than {limits.NESTING} lists, which is the limit.")
        else:
            yield scan.line, scan.record('{"' if after else "{")
    if depth > 0 and not scan.broke_last:
        yield scan.line, Broken("the file ends before its list does, so it has been cut short", "")


class _Scanner:
    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._text = stream, ""
        self.at, self.line, self.broke_last = 0, 1, False
        self._indent, self._undecoded = 0, False

    def _more(self) -> bool:
        more = self._stream.read(max(_CHUNK, len(self._text) - self.at))
        self._text, self.at = self._text[self.at :] + more, 0
        self._undecoded = bool(UNDECODED.search(self._text))
        return bool(more)

    def advance(self, to: int) -> None:
        self.line += self._text.count("\n", self.at, to)
        self.at = to

    def skip_past(self, pattern: str, stop_short: int = 0) -> bool:
        while not (found := re.compile(pattern).search(self._text, self.at)):
            self.advance(max(self.at, len(self._text) - 1000))
            if not self._more():
                self.advance(len(self._text))
                return False
        self.advance(found.end() - stop_short)
        return True

    def next_sign(self) -> str:
        while True:
            gap = _GAP.match(self._text, self.at)
            assert gap
            if "\n" in gap[0]:
                self._indent = min(len(gap[0].rpartition("\n")[2]), 100)
            self.advance(gap.end())
            if self.at < len(self._text) or not self._more():
                return self._text[self.at : self.at + 1]

    def record(self, starts: str) -> Any:
        self.broke_last = False
        if self._text[self.at] not in starts:
            return self._give_up("is not a JSON object")
        while True:
            try:
                record, end = _DECODE(self._text, self.at)
            except json.JSONDecodeError as error:
                # No error that a cut in the text causes lies before a line's end, but for an open string.
                final = not error.msg.startswith("Unterminated") and self._text.find("\n", error.pos) >= 0
                if not final and len(self._text) - self.at > limits.RECORD_LENGTH:
                    return self._give_up(_TOO_LONG)
                if final or not self._more():
                    return self._give_up(f"is not valid JSON ({error.msg.removesuffix(' at').lower()})")
            except RecursionError:
                return self._give_up(f"is nested deeper than the limit of {limits.NESTING} levels")
            except ValueError:
                return self._give_up("holds a number with thousands of digits")
            else:
                return self._checked(record, end)

    def _checked(self, record: Any, end: int) -> Any:
        start = self.at
        self.advance(end)
        if self._undecoded and UNDECODED.search(self._text, start, end):
            return Broken(WRONG_ENCODING, self._text[start:end])
        if end - start > limits.RECORD_LENGTH:
            return Broken(_TOO_LONG, self._text[start:end])
        return record

    def _give_up(self, reason: str) -> Broken:
        """Go on at the next line that opens an object no deeper than this one."""
        text = self._text[self.at : self.at + 100_000]
        following = rf"\n[ \t]{{0,{self._indent}}}\{{"
        self.broke_last = not self.skip_past(following, stop_short=1)
        return Broken(reason, re.split(following, text, maxsplit=1)[0])
