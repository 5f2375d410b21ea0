import math
import random
from collections import Counter

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import crm114
from graphrec.follow.bigrams import NEGATIVE, POSITIVE, find_bigrams, learn, log_odds, untrained
from graphrec.follow.osb import usable_posts
from graphrec.shipped import SEED

CATS = ["the cat sat on the mat", "the cat likes fish"]
STOCKS = ["stocks fell on the news", "buy cheap stocks now"]


def odds(positive, negative, texts):
    bigrams = find_bigrams(pl.Series([*positive, *negative, *texts], dtype=pl.String))
    classifier, learnt = untrained(bigrams), len(positive) + len(negative)
    for text in range(learnt):
        learn(classifier, bigrams, text, POSITIVE if text < len(positive) else NEGATIVE, 1)
    return [log_odds(classifier, bigrams, learnt + text) for text in range(len(texts))]


def by_the_formula(positive, negative, text):
    def features(text):
        tokens = [None] * 4 + text.split()
        return [(tokens[i - gap], gap, tokens[i]) for i in range(4, len(tokens)) for gap in (1, 2, 3, 4)]

    classes = [(Counter(f for text in texts for f in features(text)), len(texts)) for texts in (positive, negative)]
    mean, total = (len(positive) + len(negative)) / 2, 0
    for feature in features(text):
        weight = (24, 14, 7, 4)[feature[1] - 1]
        h, other = (math.floor(counts[feature] * weight * mean / size) for counts, size in classes)
        p = 0.5 + (h - other) / (16 * (h + other + 1))
        total += math.log10(p / (1 - p))
    return total


def test_values_that_crm114_prints():
    assert odds(CATS, STOCKS, ["the cat sat", "cheap stocks fell", "fish"]) == pytest.approx(
        [1.1475, -0.9768, 0.0872], abs=1e-4
    )


@pytest.mark.parametrize(("positives", "negatives"), [(150, 150), (37, 211), (300, 7), (1, 1)])
def test_agrees_with_crm114_on_tweets(tmp_path, positives, negatives):
    posts = pl.read_csv(SEED / "posts.csv").select("text", retweet=False, reply=False).drop_nulls()
    tweets = [text for text in usable_posts(posts)["text"] if text.isascii() and text.isprintable()]
    positive, rest = tweets[:positives], tweets[positives:]
    negative, texts = random.Random(0).sample(rest, negatives), tweets[::5]
    crm114.train(tmp_path, positive, negative)
    expected = crm114.classify(tmp_path, texts)
    assert min(expected) < -1 < 1 < max(expected)
    assert odds(positive, negative, texts) == pytest.approx(expected, abs=1e-3)


def test_agrees_with_crm114_on_any_ascii(tmp_path):
    draw = random.Random(1)
    words = ["".join(chr(draw.randint(33, 126)) for _ in range(draw.randint(1, 12))) for _ in range(40)]
    texts = [draw.choice([" ", "  ", "\t"]).join(draw.choices(words, k=draw.randint(1, 60))) for _ in range(200)]
    crm114.train(tmp_path, texts[:30], texts[30:100])
    assert odds(texts[:30], texts[30:100], texts) == pytest.approx(crm114.classify(tmp_path, texts), abs=1e-3)


TEXTS = st.lists(st.sampled_from(["a", "A", "b", "año", "猫", "🐈", "#b"]), max_size=9).map(" ".join)
CLASSES = st.sampled_from([1, 2, 4]).flatmap(lambda size: st.lists(TEXTS, min_size=size, max_size=size))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(CLASSES, CLASSES, TEXTS)
def test_the_kernels_follow_the_formula_in_any_script(positive, negative, text):
    assert odds(positive, negative, [text]) == pytest.approx([by_the_formula(positive, negative, text)], abs=1e-9)


def test_spaces_of_other_scripts_split_tokens():
    plain, wide, unbroken = odds(CATS, STOCKS, ["the cat sat", "the\u3000cat\nsat", "the\u00a0cat sat"])
    assert plain == wide == unbroken > 0


def test_a_very_long_text_does_not_overflow():
    text = " ".join(CATS * 2_000)
    assert odds(CATS, STOCKS, [text]) == pytest.approx([by_the_formula(CATS, STOCKS, text)])
