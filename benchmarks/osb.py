"""Classify the same tweets with graphrec's OSB classifier and with CRM114's, each on one core.

    python benchmarks/osb.py DATA [--tweets 50000]

DATA holds posts.parquet or posts.csv. Only ASCII tweets are used, since CRM114 splits words at other bytes. Both sides
start from plain text, so graphrec's time includes finding the bigrams.
Each time is the median of three runs. Needs the program `crm` (Debian: crm114).
"""

import argparse
import os
import tempfile
import timeit
from pathlib import Path
from statistics import median

os.environ["POLARS_MAX_THREADS"] = "1"

import crm114
import numpy as np
import polars as pl
from harness import report
from numba import njit

from graphrec.follow.bigrams import NEGATIVE, POSITIVE, find_bigrams, learn, log_odds, untrained
from graphrec.follow.osb import MOST_TWEETS, usable_posts


@njit
def judge(classifier, bigrams, positives, learnt):
    for text in range(learnt):
        learn(classifier, bigrams, text, POSITIVE if text < positives else NEGATIVE, 1)
    return np.array([log_odds(classifier, bigrams, text) for text in range(learnt, len(bigrams.starts) - 1)])


def ours(positive: list[str], negative: list[str], tweets: list[str]) -> np.ndarray:
    bigrams = find_bigrams(pl.Series(positive + negative + tweets))
    return judge(untrained(bigrams), bigrams, len(positive), len(positive) + len(negative))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tweets", type=int, default=50_000, help="at most this many are classified")
    args = parser.parse_args()
    parquet = args.data / "posts.parquet"
    posts = pl.read_parquet(parquet) if parquet.exists() else pl.read_csv(args.data / "posts.csv")
    posts = posts.select("author", pl.col("text").str.replace_all(r"\s+", " "), retweet=False, reply=False)
    posts = usable_posts(posts.drop_nulls()).filter(pl.col("text").str.contains("^[ -~]+$"))
    posts = posts.sample(fraction=1, shuffle=True, seed=0)
    own = pl.col("author") == posts["author"].mode().min()
    positive = posts.filter(own)["text"].head(MOST_TWEETS).to_list()
    negative = posts.filter(~own)["text"].head(len(positive)).to_list()
    tweets = posts["text"].tail(args.tweets).to_list()

    with tempfile.TemporaryDirectory() as folder:
        crm114.train(folder, positive, negative)
        expected, found = crm114.classify(folder, tweets), ours(positive, negative, tweets)
        runs = {"CRM114": lambda: crm114.classify(folder, tweets), "graphrec": lambda: ours(positive, negative, tweets)}
        seconds = {name: median(timeit.repeat(run, number=1, repeat=3)) for name, run in runs.items()}
    rows = [
        {"classifier": name, "tweets": len(tweets), "a second": round(len(tweets) / taken)}
        | {"times as many": seconds["CRM114"] / taken}
        for name, taken in seconds.items()
    ]
    rows[1]["largest difference in pR"] = f"{np.abs(found - expected).max():.5f}"
    report(rows)


if __name__ == "__main__":
    main()
