"""Rewriting a query in a graph's own names.

This is no Cypher parser. It relies on what the files in cypher/ keep to: a variable whose properties are used got its
label or type in an earlier pattern, and properties are named in the text, not set from a map.
"""

import re
from collections.abc import Iterator

from graphrec.store.mapping import Mapping

_TOKEN = re.compile(r"""((?:\s|//[^\n]*)*)('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|\$?\w+|\S|\Z)""")
# Only an integer's own spelling becomes one: '007' and '@name' stay what they are.
_AS_INTEGER = "[_id IN [", "] | CASE toString(toIntegerOrNull(_id)) WHEN _id THEN toInteger(_id) ELSE _id END][0]"


def rename(query: str, mapping: Mapping) -> str:
    return _Renaming(query, mapping).text()


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) else f"`{name.replace('`', '``')}`"


class _Renaming:
    """One pass over the tokens. `words` stays as it was read; `out` holds what each token has become."""

    def __init__(self, query: str, mapping: Mapping) -> None:
        self.mapping = mapping
        gaps, self.words = zip(*_TOKEN.findall(query), *[("", "")] * 3, strict=True)
        self.gaps, self.out = list(gaps), list(self.words)
        self.kinds: dict[str, list[str]] = {}
        self.partner: dict[int, int] = {}
        opened = []
        for at, word in enumerate(self.words):
            if word in ("(", "[", "{"):
                opened.append(at)
            elif word in (")", "]", "}"):
                start = opened.pop()
                self.partner |= {start: at, at: start}

    def text(self) -> str:
        words = self.words
        for at, word in enumerate(words[:-3]):
            before, after = words[at - 1], words[at + 1]
            is_call = not self.gaps[at] and before.isidentifier()
            if (word == "(" and not is_call) or (word == "[" and before == "-"):
                self._pattern(at)
            elif word in self.mapping.names and before in (":", "|", "&", "!"):
                self.out[at] = _quoted(self.mapping.names[word])
            elif word in self.kinds and before != ".":
                if after == ".":
                    self.out[at : at + 3] = self._read(word, words[at + 2]), "", ""
                elif after == "{":
                    self._projection(word, at + 1)
                elif after == "AS":
                    self.kinds[words[at + 2]] = self.kinds[word]
        return "".join(gap + word for gap, word in zip(self.gaps, self.out, strict=True))

    def _pattern(self, start: int) -> None:
        """A node or relationship: note its variable's labels or types, and rename the keys of its map."""
        words = self.words
        variable = words[start + 1] if words[start + 1].isidentifier() else ""
        at, kinds = start + 1 + bool(variable), []
        while words[at] in (":", "|"):
            kinds.append(words[at + 1])
            at += 2
        if kinds and variable:
            self.kinds[variable] = kinds
        if words[at] == "{" and kinds:
            for first, end in self._entries(at):
                self.out[first] = _quoted(self.mapping.property(kinds[0], words[first]))
                if self._is_integer(kinds, words[first]):
                    self.gaps[first + 2] += _AS_INTEGER[0]
                    self.gaps[end] = _AS_INTEGER[1] + self.gaps[end]
        if words[start] == "[" and self.mapping.reversed.intersection(kinds):
            self._turn(start, variable, kinds)

    def _entries(self, brace: int) -> Iterator[tuple[int, int]]:
        """The first token of each entry of a map, and the comma or brace that ends it."""
        first = at = brace + 1
        while first < self.partner[brace]:
            if self.words[at] == "," or at == self.partner[brace]:
                yield first, at
                first = at + 1
            at = max(at, self.partner.get(at, at)) + 1

    def _projection(self, variable: str, brace: int) -> None:
        for first, _ in self._entries(brace):
            name = self.words[first + 1]
            if self.words[first] == "." and name != "*":
                self.out[first : first + 2] = f"{name}: ", self._read(variable, name)

    def _read(self, variable: str, name: str) -> str:
        kinds = self.kinds[variable]
        values = dict.fromkeys(f"{variable}.{_quoted(self.mapping.property(kind, name))}" for kind in kinds)
        value = f"coalesce({', '.join(values)})" if len(values) > 1 else next(iter(values))
        return f"toStringOrNull({value})" if self._is_integer(kinds, name) else value

    def _is_integer(self, kinds: list[str], name: str) -> bool:
        return name == "id" and any(self.mapping.integer_ids.get(kind) for kind in kinds)

    def _turn(self, start: int, variable: str, kinds: list[str]) -> None:
        """Follow a relationship the other way. With alternatives, only those that are reversed turn."""
        words, out, end = self.words, self.out, self.partner[start]
        leftward, rightward = words[start - 2] == "<", words[end + 2] == ">"
        left_end = start - 2 - leftward
        if leftward == rightward or (words[left_end - 1] == "(" and words[end + 3 + rightward] == ")"):
            return  # no direction, or no ends that could tell
        out[start - 2 if leftward else end + 2] = ""
        if self.mapping.reversed.issuperset(kinds):
            out[start - 1], out[end + 1] = ("-", "->") if leftward else ("<-", "-")
            return
        left = self.partner[left_end]
        node = words[left + 1]
        if not node.isidentifier():
            out[left] += (node := f"_node{left}")
        if not variable:
            out[start] += (variable := f"_edge{start}")
        turned = "|".join(_quoted(self.mapping.name(kind)) for kind in kinds if kind in self.mapping.reversed)
        usual, other = ("endNode", "startNode") if leftward else ("startNode", "endNode")
        side = f"CASE WHEN {variable}:{turned} THEN {other}({variable}) ELSE {usual}({variable}) END"
        out[end] = f" WHERE {node} = {side}]"
