"""Tsourougianni and Ampazis: a text classifier for each account, which judges the tweets of its friends of friends."""

from typing import NamedTuple

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs
from graphrec.follow.bigrams import NEGATIVE, POSITIVE, Bigrams, Classifier, find_bigrams, learn, log_odds, untrained
from graphrec.follow.candidates import friends_of_friends
from graphrec.follow.method import Method
from graphrec.kernel import kernel
from graphrec.network import Network

MOST_TWEETS = 500
"""An account with more is represented by a sample of this many."""
FOLLOWEE_TWEETS = 100
"""How many of them each followee adds to a profile."""
_URL = r"(?i-u:https?://|\bwww\.)\S+"


class Corpus(NamedTuple):
    """Tweets by account; account a has `starts[a]:starts[a + 1]`, in the order in which `shuffled` lists them."""

    starts: Array
    author: Array
    shuffled: Array
    place: Array
    """Each tweet's position in `shuffled`."""


class Osb(Method):
    """The weight is the share of the target's tweets that the source's classifier finds positive."""

    threshold = 0.75
    variants = ("own", "followees")

    def candidates(self, accounts: Array) -> Pairs:
        pairs = friends_of_friends(self.profiles, accounts)
        return pairs[self.tweets[pairs.target] > 0]

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        """Ours: up to a quarter of a tweet comes off, the less the higher the mean pR.

        That orders equal shares, and exactly the shares of more than 75% still reach the threshold.
        """
        positives, mean_odds = self.classify(pairs, leave_out)
        doubt = (1 - mean_odds / (1 + np.abs(mean_odds))) / 8
        return np.asarray(np.maximum(positives - doubt, 0) / np.maximum(self.tweets[pairs.target], 1))

    def classify(self, pairs: Pairs, leave_out: bool = True) -> Array:
        """For pairs grouped by source: how many of the target's tweets are positive, and their mean pR."""
        corpus, bigrams = self._corpus
        links = self.network.links
        quota = FOLLOWEE_TWEETS if self.variant == "followees" else 0
        source, target = pairs.source.astype(np.int32), pairs.target.astype(np.int32)
        left_out = np.minimum(self.tweets[target], quota) * (leave_out and quota and pairs.values(links) > 0)
        verdicts = np.zeros((2, len(pairs)))
        followees = (links.indptr.astype(np.int32, copy=False), links.indices.astype(np.int32, copy=False), quota)
        _classify_pairs(untrained(bigrams), corpus, bigrams, followees, source, target, left_out, verdicts)
        return verdicts

    @property
    def tweets(self) -> Array:
        """How many tweets represent each account."""
        return self.profiles.once("osb_tweets", lambda: np.diff(self._corpus[0].starts))

    @property
    def _corpus(self) -> tuple[Corpus, Bigrams]:
        return self.profiles.once("osb_corpus", lambda: _read_corpus(self.network))


def usable_posts(posts: pl.DataFrame) -> pl.DataFrame:
    """Section 4: no replies and no URLs. Retweets and hashtags stay."""
    text = pl.col("text")
    kept = posts.filter(pl.col("retweet") | ~(pl.col("reply") | text.str.starts_with("@")))
    return kept.with_columns(text.str.replace_all(_URL, " ")).filter(text.str.contains(r"\S"))


def _read_corpus(network: Network) -> tuple[Corpus, Bigrams]:
    posts = usable_posts(network.posts)
    # Lots drawn from a tweet's own content keep the samples still while other tweets come and go.
    lots = posts["text"].hash(seed=1) ^ network.ids.hash(seed=2).gather(posts["account"])
    posts = posts.with_columns(lot=lots).sort("account", "lot")
    posts = posts.filter(pl.int_range(pl.len()).over("account") < MOST_TWEETS)
    author = posts["account"].to_numpy(writable=True)
    shuffled = np.argsort(posts["lot"].to_numpy(), kind="stable")
    starts = np.searchsorted(author, np.arange(len(network) + 1))
    return Corpus(starts, author, shuffled, np.argsort(shuffled)), find_bigrams(posts["text"])


@kernel
def _classify_pairs(
    classifier: Classifier,
    corpus: Corpus,
    bigrams: Bigrams,
    followees: tuple[Array, Array, int],
    source: Array,
    target: Array,
    left_out: Array,
    verdicts: Array,
) -> None:
    """One classifier learns a source's profile, judges its targets, and unlearns it for the next source."""
    last = 0
    while last < len(source):
        first, u = last, source[last]
        while last < len(source) and source[last] == u:
            last += 1
        size = _learn_profile(classifier, corpus, bigrams, followees, u, 1)
        for pair in range(first, last):
            v = target[pair]
            start, end = corpus.starts[v], corpus.starts[v + 1]
            if v == u or start == end or size == left_out[pair]:
                continue
            _learn_target(classifier, corpus, bigrams, u, v, size, left_out[pair], -1)
            for tweet in range(start, end):
                odds = log_odds(classifier, bigrams, tweet)
                verdicts[0, pair] += odds > 1e-9  # evidence that cancels out must not pass by a rounding error
                verdicts[1, pair] += odds / (end - start)
            _learn_target(classifier, corpus, bigrams, u, v, size, left_out[pair], 1)
        _learn_profile(classifier, corpus, bigrams, followees, u, -1)


@kernel
def _learn_profile(
    classifier: Classifier, corpus: Corpus, bigrams: Bigrams, followees: tuple[Array, Array, int], u: int, step: int
) -> int:
    """Positive: u's tweets and a quota of each followee's. Negative: of as many drawn by lot, those of others."""
    indptr, indices, quota = followees
    size = 0
    for entry in range(indptr[u] - 1, indptr[u + 1] if quota else indptr[u]):
        account, most = (u, MOST_TWEETS) if entry < indptr[u] else (indices[entry], quota)
        for tweet in range(corpus.starts[account], min(corpus.starts[account + 1], corpus.starts[account] + most)):
            learn(classifier, bigrams, tweet, POSITIVE, step)
            size += 1
    for tweet in corpus.shuffled[:size]:
        if corpus.author[tweet] != u:
            learn(classifier, bigrams, tweet, NEGATIVE, step)
    return size


@kernel
def _learn_target(
    classifier: Classifier, corpus: Corpus, bigrams: Bigrams, u: int, v: int, size: int, left_out: int, step: int
) -> None:
    """What must be unlearned to judge v fairly: its negative tweets, and all that a link left out brought in."""
    for tweet in range(corpus.starts[v], corpus.starts[v + 1]):
        if tweet - corpus.starts[v] < left_out:
            learn(classifier, bigrams, tweet, POSITIVE, step)
        if corpus.place[tweet] < size - left_out:
            learn(classifier, bigrams, tweet, NEGATIVE, step)
    for tweet in corpus.shuffled[size - left_out : size]:
        if corpus.author[tweet] != u:
            learn(classifier, bigrams, tweet, NEGATIVE, step)
