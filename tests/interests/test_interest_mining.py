"""Mentions, the paper's w + k·r, suggestions and their evaluation, without a database."""

import re

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from graphrec.arrays import Pairs
from graphrec.interests.evaluation import mining_tests, suggestion_tests
from graphrec.interests.lexicon import lexicon_of, shipped
from graphrec.interests.mentions import count_mentions
from graphrec.interests.reranking import entries, rerank
from graphrec.interests.suggestions import Suggester, hide_one
from graphrec.interests.vocabulary import Vocabulary

DECLARED = pl.Series(["C#", ".NET", "登山", "Go", "Unicycle", "Шахматы", "crème brûlée"])
VOCABULARY = Vocabulary.of(DECLARED, lexicon_of(shipped("interests")))


def counted(texts, phrases, width):
    posts = pl.DataFrame({"account": range(len(texts)), "text": texts}, {"account": pl.Int32, "text": pl.String})
    return count_mentions(posts, phrases, (len(texts), width)).toarray()


def sparse(rows):
    return csr_array(np.array(rows, np.float32))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What a party, so smart", {}),
        ("Art! ART’s arts 🎨art", {"art": 4}),
        ("table  tennis, not tennis", {"table tennis": 1, "tennis": 1}),
        ("a table. Tennis", {"tennis": 1}),
        ("#MachineLearning machine-learning #golf", {"machine learning": 2, "golf": 1}),
        ("https://art.example/golf www.golf.example @golf @ada_golf", {}),
        ("running for mayor, then running", {"running": 1}),
        ("C# on .NET at example.net", {"C#": 1, "programming": 1, ".NET": 1}),
        ("週末は登山です", {"登山": 1}),
        ("go unicycling on unicycles", {"Unicycle": 2}),
        ("ШАХМАТЫ и Creme Brulee", {"Шахматы": 1, "crème brûlée": 1}),
        ("", {}),
    ],
)
def test_mentions_are_whole_words_and_phrases(text, expected):
    (row,) = counted([text], VOCABULARY.phrases, len(VOCABULARY.names))
    assert {VOCABULARY.names[column]: row[column] for column in np.flatnonzero(row)} == expected


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.text("abA ,\0", max_size=14), max_size=5))
def test_the_kernel_agrees_with_a_regular_expression(texts):
    phrases = ["a b a", "a b", "ab", "a", "b b"]
    pattern = re.compile(rf"\b(?:{'|'.join(phrases)})\b")
    expected = [[pattern.findall(re.sub(" +", " ", text.lower())).count(it) for it in phrases] for text in texts]
    assert counted(texts, list(zip(phrases, range(5), strict=True)), 5).tolist() == expected


def test_rules_add_k_times_the_hit_rate_of_their_antecedent():
    rules = pl.DataFrame(
        {"antecedents": [[0], [1], [1], [0, 1], [0]], "consequent": [2, 2, 3, 4, 5], "lift": [2, 2, 1, 9, 0.5]},
        {"antecedents": pl.List(pl.Int64), "consequent": pl.Int64, "lift": pl.Float64},
    )
    mentions = entries(sparse([[5, 9, 1, 0, 0, 0]]))
    found = rerank(mentions, rules, k=10).sort("interest")
    assert found["weight"].to_list() == [5, 9, pytest.approx(1 + 1.742 + 1.532), 1.742]
    assert found["implied_by"].to_list() == [[], [], [1, 0], [1]]
    assert rerank(mentions, rules, k=0).sort("interest")["weight"].to_list() == [5, 9, 1]


def test_rules_fire_down_to_rank_20():
    rules = pl.DataFrame({"antecedents": [[19], [20]], "consequent": [21, 22], "lift": [2.0, 2.0]})
    found = rerank(entries(sparse([range(21, 0, -1)])), rules, k=100)
    assert found.filter(mentions=0).select("interest", "weight").rows() == [(21, 5.1)]


def test_the_papers_tests_on_a_worked_case():
    """All declare 0 and 1, and mention 0 and then 2."""
    tests = list(mining_tests(sparse([[1, 1, 0]] * 10), sparse([[9, 0, 2]] * 10), np.random.default_rng(0)))
    assert [(test.support, test.k) for test in tests] == [(s, k) for s in (0.004, 0.002) for k in range(0, 43, 7)]
    plain, weak, strong = tests[:3]
    assert (plain.hit_rates, plain.recall, plain.precision, plain.f1) == ((1, 0), 0.5, 0.5, 0.5)
    assert (weak.hit_rates, strong.hit_rates) == ((1, 0, 1), (1, 1, 0))  # 7 r < 2 < 14 r
    assert (strong.recall, strong.precision, strong.f1) == pytest.approx((1, 2 / 3, 0.8))


def test_an_account_is_not_tested_with_rules_from_itself():
    declared = sparse(np.repeat(np.eye(10), 2, axis=1))  # each account has a pair of its own
    tests = mining_tests(declared, sparse(declared.toarray() * np.tile([1, 0], 10)), np.random.default_rng(0))
    assert {test.recall for test in tests} == {0.5}


def test_suggestions_find_a_hidden_interest_by_its_company():
    rng = np.random.default_rng(0)
    likes = np.arange(30) // 5 == rng.integers(6, size=(400, 1))
    baskets = sparse((rng.random((400, 30)) < np.where(likes, 0.8, 0.02)) | (np.arange(30) == 0))
    known, hidden = hide_one(baskets, rng)
    tests = suggestion_tests(known, [f"n{n}" for n in range(30)], Pairs(np.arange(400), hidden), 3)
    rates = {test.method: test.hit_rate for test in tests}
    assert rates["graphrec"] > 0.8 > 0.4 > rates["most popular"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.booleans(), min_size=4, max_size=4), min_size=1, max_size=8))
def test_suggestions_are_new_and_implied_by_a_held_interest(rows):
    suggester = Suggester(sparse(rows), ["a", "b", "?", "a b"])
    for account, interest, weight, implied_by in suggester.suggest(suggester.fit(), 3).iter_rows():
        assert not rows[account][interest]
        assert 0 <= weight <= 1
        assert implied_by is None or rows[account][implied_by]
