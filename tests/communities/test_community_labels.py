import numpy as np

from graphrec.communities.labels import distinctive_terms
from tests.communities.planted import cliques


def terms(**posts):
    network, _ = cliques("abc", "def", posts=posts.items())
    return distinctive_terms(np.array([0, 0, 0, 1, 1, 1]), network.terms.counts, network.terms.vocabulary)


def test_what_everyone_writes_comes_after_what_only_members_write():
    found = terms(
        a="coffee telescope", b="coffee telescope", c="coffee", d="coffee dough", e="coffee dough", f="coffee"
    )
    assert (found[0][0], found[1][0]) == ("telescope", "dough")


def test_one_prolific_member_cannot_name_a_community():
    assert terms(a="#spam " * 50, b="chess", c="chess") == {0: ["chess"]}


def test_a_hashtag_wins_over_its_word_and_names_and_numbers_are_left_out():
    assert terms(a="#chess chess @magnus 2024 #1", b="#chess chess @magnus 2024 #1") == {0: ["#chess"]}


def test_without_text_there_are_no_terms():
    assert terms() == {}
