"""What an evaluation finds."""

from dataclasses import dataclass

from graphrec.results.rows import Rows


@dataclass(frozen=True)
class Estimate:
    """A mean over accounts, with its 95% confidence interval."""

    mean: float
    low: float
    high: float

    def __float__(self) -> float:
        return self.mean

    def __str__(self) -> str:
        return f"{self.mean:.3f} ±{max(self.high - self.mean, self.mean - self.low):.3f}"


@dataclass(frozen=True)
class Accuracy:
    """How well lists of k find the hidden links of some accounts. An account without a list scores 0."""

    accounts: int
    ndcg: Estimate
    precision: Estimate
    recall: Estimate
    position: Estimate | None
    """The mean place of a hit in its list, from 1. None without a hit."""


@dataclass(frozen=True)
class MethodScore(Accuracy):
    """One method at one setting of the popularity dial."""

    method: str
    popularity: float
    k: int
    behind_best: Estimate
    """The best row's nDCG less this one's, compared account by account."""
    few_follows: Accuracy | None
    """The same measures for the accounts with few known links, if there are any."""
    filled: float
    """The share of the lists' places that hold a suggestion."""
    coverage: float
    """The share of the accounts that could be suggested that are in some list."""
    gini: float
    """0 when all accounts are suggested equally often; near 1 when everyone gets the same few."""
    median_followers: float
    """The followers of the median suggestion."""
    seconds: float
    """The time to fit the method and make the lists."""


@dataclass(frozen=True)
class SampleNetworkScore:
    """A method in the fuzzy paper's Table 1 and Table 2. A correlation is None where either side never varies."""

    method: str
    networks: int
    accuracy: Estimate
    tweet_sim: float | None
    followee_sim: float | None
    followee_tweet_sim: float | None
    seconds: float


@dataclass(frozen=True)
class PositiveShare:
    """How much of what a group of accounts writes a target's classifier finds positive."""

    method: str
    group: str
    """own (held-out tweets), followees, friends of friends, or strangers."""
    targets: int
    positive: Estimate
    recommended: Estimate
    """The share of the group's accounts with more than 75% of their tweets positive."""


@dataclass(frozen=True)
class PoolPrecision:
    """The OSB paper's Figure 8: each target ranks the followees of all targets, and should find its own."""

    method: str
    k: int
    precision: Estimate
    position: Estimate | None
    chance: float
    """The precision of a random order."""


@dataclass(frozen=True)
class PaperTests:
    """The papers' own tests. The last two lists are empty without tweets, or without `osb` among the methods."""

    sample_networks: Rows[SampleNetworkScore]
    positive_shares: Rows[PositiveShare]
    pool_precision: Rows[PoolPrecision]
