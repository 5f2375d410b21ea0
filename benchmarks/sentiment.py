"""The macro recall of the sentiment behind TSim's hashtag signal, beside VADER's own.

    python benchmarks/sentiment.py DATA/sentiment

The folder holds tweets.parquet, with a `text` and a `label`: positive, neutral or negative.
"""

import sys
import time
from pathlib import Path

import numpy as np
import polars as pl
from harness import report
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from graphrec.text.sentiment import NEUTRAL, sentiment


def vader(texts):
    analyzer = SentimentIntensityAnalyzer()
    return np.array([analyzer.polarity_scores(text)["compound"] for text in texts])


def measure(name, scorer, neutral, tweets):
    start = time.perf_counter()
    scores = scorer(tweets["text"])
    seconds = time.perf_counter() - start
    said = np.select([scores >= neutral, scores <= -neutral], ["positive", "negative"], "neutral")
    recalls = tweets.with_columns(said=said).group_by("label").agg(recall=(pl.col("said") == pl.col("label")).mean())
    return {"scorer": name, "macro recall": recalls["recall"].mean(), "seconds": seconds}


if __name__ == "__main__":
    labelled = pl.read_parquet(Path(sys.argv[1]) / "tweets.parquet")
    report([measure("graphrec", sentiment, NEUTRAL, labelled), measure("VADER", vader, 0.05, labelled)])
