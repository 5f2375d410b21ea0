"""Reading rules that are written in words."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process

from graphrec.arrays import Array
from graphrec.errors import InputError
from graphrec.follow.fuzzy_system.inference import SHAPE, UNSET
from graphrec.results.fuzzy_rules import INPUTS, LEVELS, OUTPUT

_EXAMPLE = "IF tweet similarity is Low AND followee similarity is High THEN friendship is Medium"


def parse_rules(text: str, source: str) -> Array:
    """The rule base that a text states, UNSET elsewhere. Of two rules for a case, the one with more conditions wins."""
    stated = []
    for number, line in enumerate(text.splitlines(), 1):
        if words := " ".join(line.partition("#")[0].lower().split()):
            try:
                stated.append((number, *_parse_rule(words)))
            except InputError as error:
                raise InputError(f"{source}, line {number}: {error} No rule was changed.") from None
    if not stated:
        raise InputError(f"{source} holds no rules. Write one a line, such as: {_EXAMPLE}")
    rules, lines, conditions = np.full((3, *SHAPE), UNSET)
    for number, given, consequent in sorted(stated, key=lambda rule: -len(rule[1])):
        covered = np.zeros(SHAPE, bool)
        covered[tuple(given.get(name, slice(None)) for name in INPUTS)] = True
        if (clash := covered & (conditions == len(given)) & (rules != consequent)).any():
            raise InputError(
                f"{source}, lines {lines[clash][0]} and {number}: these rules give different results for the same "
                "case. Remove one, or add a rule with more conditions for that case. No rule was changed."
            )
        covered &= rules == UNSET
        rules[covered], lines[covered], conditions[covered] = consequent, number, len(given)
    return np.asarray(rules)


def _parse_rule(words: str) -> tuple[dict[str, int], int]:
    if not (match := re.fullmatch(r"if (.+?),? then (.+?)\.?", words)):
        raise InputError(f"this is not a rule. Write it like: {_EXAMPLE}.")
    clauses = [_parse_clause(clause, INPUTS) for clause in re.split(",? and ", match[1])]
    if len(dict(clauses)) < len(clauses):
        raise InputError("an input is named twice. Write one rule for each of its sets.")
    return dict(clauses), _parse_clause(match[2], [OUTPUT])[1]


def _parse_clause(clause: str, names: Sequence[str]) -> tuple[str, int]:
    name, _, level = clause.partition(" is ")
    return names[_choice(name, names)], _choice(level, LEVELS)


def _choice(given: str, allowed: Sequence[str]) -> int:
    spellings = [word.lower() for word in allowed]
    if given in spellings:
        return spellings.index(given)
    near = process.extractOne(given, allowed, processor=str.lower, score_cutoff=80)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    raise InputError(f"found {given!r} in place of {' or '.join(map(repr, allowed))}.{hint}")
