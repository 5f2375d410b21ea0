"""Interests, their rules and word lists, and how well they are found."""

from dataclasses import dataclass

from graphrec.results.rows import Rows

_RULES_SHOWN = 2


@dataclass(frozen=True)
class Interest:
    interest: str
    weight: float
    """The paper's w + k·r; for a suggestion, the chance that it is the account's next interest."""
    declared: bool
    mentions: int
    rules: tuple[str, ...]
    """Those that implied it, such as "ski → travel"."""
    suggested: bool
    """Whether it comes only from the account's declared interests."""

    @property
    def evidence(self) -> str:
        parts = [
            ("declared", self.declared),
            ("suggested", self.suggested),
            (f"{self.mentions:,} mention{'s' * (self.mentions != 1)}", self.mentions),
            ("; ".join(self.rules[:_RULES_SHOWN]), self.rules),
            (f"{len(self.rules) - _RULES_SHOWN} more", len(self.rules) > _RULES_SHOWN),
        ]
        return "; ".join(text for text, applies in parts if applies)


@dataclass(frozen=True)
class Rule:
    antecedents: tuple[str, ...]
    consequent: str
    accounts: int
    """How many have all of the rule's interests."""
    support: float
    confidence: float
    expectation: float
    lift: float

    def __str__(self) -> str:
        return f"{'; '.join(self.antecedents)} → {self.consequent}"


@dataclass(frozen=True)
class Merge:
    """A declared spelling that counts as another interest."""

    spelling: str
    interest: str
    accounts: int


@dataclass(frozen=True)
class LexiconEntry:
    interest: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class MiningTest:
    """One of the tests in the paper's section V. Figures are means over the accounts."""

    support: float
    confidence: float
    rules: int
    k: int
    hit_rates: tuple[float, ...]
    """How often the first, second... tenth mined interest is a declared one."""
    recall: float
    precision: float
    f1: float


@dataclass(frozen=True)
class SuggestionTest:
    method: str
    hit_rate: float
    """The share of hidden interests that are among the first `k` suggestions."""
    margin: float
    """Half the width of its 95% interval."""


@dataclass(frozen=True)
class InterestEvaluation:
    mining_accounts: int
    mining: Rows[MiningTest]
    hidden: int
    k: int
    suggestions: Rows[SuggestionTest]
