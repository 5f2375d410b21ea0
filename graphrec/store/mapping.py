"""graphrec.toml: the names that a graph has for graphrec's labels, relationship types and properties."""

import json
import os
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from graphrec.errors import InputError

Config = str | os.PathLike[str] | dict[str, Any] | None
"""A TOML file's path, or its tables."""

LABELS = {
    "User": "id handle name bio location language gender discoverable stub",
    "Tweet": "id text created_at language conversation",
    "Hashtag": "name",
    "Interest": "name",
    "Product": "id name description tags price url available",
    "Category": "name path",
    "Page": "id name category",
    "Community": "",
    "Rule": "",
}
_DERIVED_TYPES = ("FRIENDSHIP", "MEMBER_OF", "SIMILAR_TO", "RECOMMENDED", "IF", "THEN", "SPELLING_OF", "STANCES")
DERIVED = ("Community", "Rule", *_DERIVED_TYPES)
"""What only graphrec writes. These can be renamed too, to keep them apart from a graph's own."""
TYPES = {
    "FOLLOWS": "created_at weight",
    "INTERACTED": "kind count",
    "RETWEETED": "created_at",
    "LIKED": "created_at",
    "RATED": "rating",
    **dict.fromkeys(("BLOCKS", "MUTES", "POSTED", "TAGGED", "MENTIONS", "REPLY_TO", "QUOTES"), ""),
    **dict.fromkeys(("INTERESTED_IN", "IN_CATEGORY", "CHILD_OF", "DISMISSED", *_DERIVED_TYPES), ""),
}


@dataclass(frozen=True)
class Mapping:
    """Everything is keyed by graphrec's names. What is not listed keeps its name."""

    names: dict[str, str] = field(default_factory=dict)
    properties: dict[tuple[str, str], str] = field(default_factory=dict)
    reversed: frozenset[str] = frozenset()
    integer_ids: dict[str, bool] = field(default_factory=dict)

    def name(self, kind: str) -> str:
        """The graph's name for a label or relationship type."""
        return self.names.get(kind, kind)

    def property(self, kind: str, name: str) -> str:
        return self.properties.get((kind, name), name)


def load_mapping(config: Config) -> Mapping:
    """The given mapping, else the one in GRAPHREC_CONFIG, else ./graphrec.toml, else none."""
    if isinstance(config, dict):
        return _parse(config, "config")
    named = config or os.environ.get("GRAPHREC_CONFIG")
    path = Path(named or "graphrec.toml").expanduser()
    if not named and not path.exists():
        return Mapping()
    try:
        data = path.read_bytes()
        tables = tomllib.loads(data.decode(json.detect_encoding(data)))
    except OSError as error:
        raise InputError(f"Cannot read the mapping {path}: {error.strerror}. Check its path.") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not Unicode text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f'{path} is not valid TOML: {error}. A line looks like: label = "Member"') from error
    return _parse(tables, str(path))


def _parse(tables: dict[str, Any], source: str) -> Mapping:
    names, properties, flipped, integer_ids = {}, {}, set(), {}
    for kind, key, value in _settings(tables, source):
        where = f"{source}: {key} in [{kind}]"
        if key == "reversed":
            if not isinstance(value, bool):
                raise InputError(f"{where} must be true or false, without quotes.")
            flipped |= {kind} if value else set()
        elif key == "id_type":
            if value not in ("integer", "string"):
                raise InputError(f'{where} must be "integer" or "string", not {value!r}.')
            integer_ids[kind] = value == "integer"
        # Cypher resolves \u escapes before it looks for the backtick that ends a name.
        elif not (isinstance(value, str) and value.strip() and value.isprintable() and "\\" not in value):
            raise InputError(f"{where} must be one name in quotes, without backslashes, not {value!r}.")
        elif key in ("label", "type"):
            names[kind] = value.strip().removeprefix(":")
        else:
            properties[kind, key] = value.strip()
    mapping = Mapping(names, properties, frozenset(flipped), integer_ids)
    for kinds in LABELS, TYPES:
        taken: dict[str, str] = {}
        for kind in kinds:
            if (first := taken.setdefault(mapping.name(kind), kind)) != kind:
                raise InputError(f"{source}: [{first}] and [{kind}] are both {mapping.name(kind)}. Rename one of them.")
    return mapping


def _settings(tables: dict[str, Any], source: str) -> Iterator[tuple[str, str, Any]]:
    for kind, table in tables.items():
        if not isinstance(table, dict):
            raise InputError(f"{source}: {kind} must stand under a heading, such as [User] or [FOLLOWS].")
        _require(kind, [*LABELS, *TYPES], f"{source}: there is no table [{kind}].")
        keys = (f"label {LABELS[kind]}" if kind in LABELS else f"type reversed {TYPES[kind]}").split()
        for key, value in table.items():
            _require(key, keys + ["id_type"] * ("id" in keys), f"{source}: [{kind}] has no setting {key}.")
            yield kind, key, value


def _require(name: str, known: Collection[str], complaint: str) -> None:
    if name not in known:
        spelled = {it.lower(): it for it in known}
        close = get_close_matches(str(name).lower(), spelled, n=1)
        advice = f"Did you mean {spelled[close[0]]}?" if close else f"Use one of {', '.join(known)}."
        raise InputError(f"{complaint} {advice}")
