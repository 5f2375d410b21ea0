"""Classifiers, cosines and lists, held against their formulas."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.naive_bayes import MultinomialNB
from sklearn.tree import DecisionTreeClassifier

from graphrec.products import bayes, catalogue, svm, tfidf, tree
from graphrec.products.accuracy import category_accuracy, hold_out, rating_error
from graphrec.products.catalogue import Item, fit_catalogue
from graphrec.products.classifiers import CLASSIFIERS
from graphrec.products.features import features
from graphrec.products.packing import pack_matrix
from graphrec.products.ranking import cosine_of, rating, shared_words
from graphrec.products.taxonomy import levels, steps
from graphrec.store.models import digest
from tests.products.conftest import NEED, ballot_of, picked, picks_for, voted, voting_on


@pytest.mark.parametrize(("cosine", "stars"), [(0, 1), (0.02, 1), (0.139, 1), (0.141, 2), (0.55, 4), (0.7, 5), (1, 5)])
def test_equation_6(cosine, stars):
    assert rating(cosine) == stars


def test_equation_7():
    error = rating_error("all", [5, 3, 1, 2], [5, 1, 1, 4])
    assert (error.count, error.rmse, error.exact) == (4, pytest.approx(2**0.5), 0.5)


def test_a_level_keeps_subtrees_together():
    leaves = sorted(["A > X", "A B", "A", "", "A > X > Y", "A > Z"], key=steps)
    root, second, _ = levels(leaves)
    assert (root.paths, root.of_leaf.tolist()) == (["", "A", "A B"], [0, 1, 1, 1, 1, 2])
    assert second.paths == ["", "A", "A > X", "A > Z", "A B"]


@pytest.mark.parametrize(
    ("name", "oracle"),
    [
        ("bayes", MultinomialNB(alpha=bayes.SMOOTHING)),
        ("tree", DecisionTreeClassifier(max_leaf_nodes=2000, random_state=0)),
    ],
)
def test_plain_arrays_predict_what_scikit_learn_does(voting, items, name, oracle, monkeypatch):
    monkeypatch.setattr(tree, "_MOST_FEATURES", 10**6)
    shop = voting.catalogue
    rows = features(shop.classifiers["svm"][0], shop.vocabulary.bag([item.text for item in items]))
    asked = features(shop.classifiers["svm"][0], shop.vocabulary.bag([item.name for item in items]))
    leaves = np.array([shop.paths.index(item.category) for item in items])
    ours = CLASSIFIERS[name](CLASSIFIERS[name].fit(rows, leaves, shop.levels), shop.levels)
    for level in shop.levels:
        expected = oracle.fit(rows, level.of_leaf[leaves]).predict(asked)
        assert ours.scores(asked, level).argmax(axis=1).tolist() == expected.tolist()


def test_phrasing_alone_tells_a_slogan_from_a_list_of_parts():
    things = "amber birch cedar daisy elder fern gorse hazel iris juniper kelp laurel".split()  # noqa: SIM905
    slogans = [Item(f"s{thing}", "Acme", f"Be the {thing} that you are", "Games") for thing in things]
    lists = [Item(f"l{thing}", "Acme", f"With {thing} and for most", "Parts") for thing in things]
    shop = voting_on(slogans + lists).catalogue
    hidden = [Item("1", "Acme", "Be the hero that you are", "Games"), Item("2", "Acme", "With bolts and nuts", "Parts")]
    assert category_accuracy(shop, "svm", shop.levels[0], hidden).accuracy == 1


@given(st.integers(0, 2**32 - 1), st.integers(0, 40))
@settings(max_examples=30, deadline=None, derandomize=True)
def test_counts_and_dense_products_are_what_scipy_gives(seed, entries):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(5, size=entries), random.integers(7, size=entries)
    table = csr_array(random.random((7, 3), np.float32) * (random.random((7, 3)) < 0.5))
    expected = csr_array((np.ones(entries), (rows, columns)), shape=(5, 7))
    counts = tfidf.counted(rows, columns, (5, 7))
    assert counts.toarray().tolist() == expected.toarray().tolist()
    assert tfidf.product(counts, table) == pytest.approx((expected @ table).toarray(), abs=1e-5)


def test_of_two_categories_that_score_alike_the_svm_takes_the_smaller():
    tree = levels(["Games", "Pens"])
    model = svm.Svm.fit(csr_array(np.eye(2)[[0] * 20 + [1]]), np.array([0] * 20 + [1]), tree)
    scores = svm.Svm(model | pack_matrix("svm", csr_array([[1.0, 1.0], [0, 0]])), tree).scores(
        csr_array(np.eye(2)), tree[0]
    )
    assert scores[0, 1] > scores[0, 0] > 0
    assert scores[1].tolist() == [0, 0]


def test_the_svm_classifies_hidden_products_also_when_trained_in_parts_on_a_sample(items, monkeypatch):
    known, hidden = hold_out(items, 0.25, seed=1)
    assert (len(known), len(hidden), set(known) & set(hidden)) == (74, 24, set())
    whole = voting_on(known).catalogue
    monkeypatch.setattr(svm, "_MOST_CLASSES", 4)
    monkeypatch.setattr(catalogue, "_MOST_EXAMPLES", 60)
    monkeypatch.setattr(catalogue, "_FEWEST_EXAMPLES", 1)
    for shop in whole, voting_on(known).catalogue:
        assert category_accuracy(shop, "svm", shop.levels[0], hidden).accuracy > 0.8


def test_the_model_does_not_depend_on_the_order_of_products(items):
    assert digest(fit_catalogue(items[::-1])) == digest(fit_catalogue(items))


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_the_level_is_selectable(items, classifier):
    assert voted(voting_on(items[:24], 1, classifier), NEED) == ["Audio"]
    assert voted(voting_on(items[:24], 9, classifier), "Sweatproof sport earbuds") == ["Audio > Headphones > Earbuds"]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize("categories", [[""], ["Shop"], ["", "Shop"]])
def test_a_shop_with_one_category_or_none_works_by_cosine(items, categories, classifier):
    shop = [item._replace(category=categories[at // 60 % len(categories)]) for at, item in enumerate(items)]
    voting = voting_on(shop, classifier=classifier)
    assert picked(voting, "I want a cast iron pan")[0] == "p059"
    assert not picked(voting, "The Senate must pass the farm bill")


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_the_smallest_catalogues_work(classifier):
    assert picked(voting_on([Item("1", "Teapot", "", "")], classifier=classifier), "a teapot") == ["1"]
    assert not picked(voting_on([Item("1", "", "", ""), Item("2", "", "", "?")], classifier=classifier), "a teapot")


def test_near_identical_products_take_one_place(voting):
    ids = picked(voting, NEED)
    assert len({"p001", "p002", "p003"} & set(ids)) == 1
    assert {"p004", "p005", "p006"} <= set(ids)


def test_the_list_reaches_past_hundreds_of_twins(items):
    twins = [items[0]._replace(id=f"twin{size}", name=f"{items[0].name} {size}") for size in range(300)]
    ids = picked(voting_on([*items[3:], *twins]), "Need Hushwave wireless headphones")
    assert sum(id.startswith("twin") for id in ids) == 1
    assert "p004" in ids


def test_categories_share_the_places_by_classrank(voting):
    ids = picked(voting, *[NEED] * 3, "I need a telescope and a telescope mount", k=4)
    assert [id < "p010" for id in ids] == [True, True, True, False]


def test_words_are_given_as_the_post_spells_them(voting):
    best = picks_for(voting, NEED)[0]
    assert set(shared_words(voting.catalogue, best, NEED)) == {"headphones", "noise", "cancelling"}


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.data(), st.integers(1, 12))
def test_lists_are_ordered_and_cosines_are_dot_products(voting, items, data, k):
    posts = data.draw(st.lists(st.sampled_from([item.description for item in items]), min_size=1, max_size=8))
    picks, shop = picks_for(voting, *posts, k=k), voting.catalogue
    assert 0 < len(picks) == len({one.product for one in picks}) <= k
    order = [(-one.classrank, one.vote.category, -one.cosine) for one in picks]
    assert order == sorted(order)
    for one in picks:
        assert one.product in shop.products_in(voting.level, one.vote.category)
        assert 0.02 <= one.cosine <= 1.0001
        assert one.cosine == pytest.approx(shop.vectors.toarray()[one.product, one.vote.terms] @ one.vote.values)
        assert one.cosine == pytest.approx(cosine_of(shop, voting.level, ballot_of(voting, *posts).votes, one.product))
