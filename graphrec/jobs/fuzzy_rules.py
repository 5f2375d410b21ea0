"""Showing, exporting, loading and resetting the fuzzy system's rules."""

from pathlib import Path

import charset_normalizer
import numpy as np

from graphrec.arrays import Array, Model
from graphrec.errors import InputError
from graphrec.follow.fuzzy import Fuzzy
from graphrec.follow.fuzzy_system.inference import SHAPE, UNSET
from graphrec.follow.fuzzy_system.parsing import parse_rules
from graphrec.follow.profiles import Profiles
from graphrec.results.fuzzy_rules import INPUTS, LEVELS, FuzzyRule
from graphrec.results.rows import Rows
from graphrec.store.database import Database
from graphrec.store.network import read_network
from graphrec.store.refreshes import last_refresh
from graphrec.store.schema import prepare

_PREFACE = (
    "Edit these rules, then run `graphrec fuzzy-rules --load FILE` and `graphrec refresh --method fuzzy`.",
    "Cases that you delete keep their fitted rules. A rule may name fewer inputs, and then covers all their sets.",
)


def with_user_rules(db: Database, model: Model) -> Model:
    """A fuzzy model with the user's present rules in place of the fitted ones. It may hold earlier ones of theirs."""
    return _overlaid(model, _user_rules(db))


def fuzzy_rules(db: Database, export: Path | None, load: Path | None, reset: bool) -> Rows[FuzzyRule]:
    """The rules that a refresh would use now, after a load or a reset. Nothing changes until all has been checked."""
    if load and reset:
        raise InputError("Either load rules or reset them, not both. Loading replaces your earlier rules anyway.")
    if export and export.exists():
        raise InputError(f"{export} exists, and may hold your edits. Delete it, or export under another name.")
    own = np.full(SHAPE, UNSET) if reset else _read_file(load) if load else _user_rules(db)
    last = last_refresh(db)
    model = _overlaid(Fuzzy.fit(Profiles(read_network(db, last.settings.links if last else None))), own)
    rows = Rows(
        (
            FuzzyRule(LEVELS[a], LEVELS[b], LEVELS[c], LEVELS[model["rules"][a, b, c]], bool(own[a, b, c] != UNSET))
            for a, b, c in reversed(list(np.ndindex(SHAPE)))
        ),
        _describe_sets(model["peaks"]),
    )
    if export:
        lines = [f"# {line}" for line in (*_PREFACE, *rows.notes)] + [str(rule) for rule in rows]
        export.write_text("\n".join(lines) + "\n", encoding="utf-8")
    if reset:
        db.change("fuzzy_rules/delete")
    elif load:
        prepare(db)
        db.change("fuzzy_rules/write", consequents=own.ravel().tolist())
    return rows


def _user_rules(db: Database) -> Array:
    rows = db.rows("fuzzy_rules/read")
    return np.reshape(rows[0]["consequents"], SHAPE) if rows else np.full(SHAPE, UNSET)


def _overlaid(model: Model, own: Array) -> Model:
    fitted = model.get("fitted", model["rules"])
    return model | {"fitted": fitted, "rules": np.where(own == UNSET, fitted, own).astype(fitted.dtype)}


def _read_file(path: Path) -> Array:
    if not path.is_file():
        raise InputError(f"There is no file {path}. `graphrec fuzzy-rules --export FILE` writes one to start from.")
    text = charset_normalizer.from_path(path).best()
    if text is None:
        raise InputError(f"{path} is not plain text. Save the rules as a text file, one a line.")
    return parse_rules(str(text), str(path))


def _describe_sets(peaks: Array) -> list[str]:
    cosines = (
        f"For {name} they peak at the cosines {', '.join(f'{peak:.3f}' for peak in row)}."
        for name, row in zip(INPUTS, peaks, strict=True)
    )
    return [f"The sets: {', '.join(LEVELS)}.", *cosines]
