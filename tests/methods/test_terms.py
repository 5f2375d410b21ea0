from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.text import terms as module
from graphrec.text.entities import entities
from graphrec.text.stopwords import detect_languages, stop_words
from graphrec.text.terms import count_terms

quick = settings(derandomize=True, deadline=None, max_examples=40)
CHUNKS = [
    "kite",
    "Kite,",
    "the",
    "#Kite",
    "@ada:",
    "https://a.org/b",
    "東京",
    "naïve",
    " ",
    "\n",
    "\t",
    "\x00",
    "\u00a0",
]
texts = st.lists(st.sampled_from(CHUNKS) | st.text(max_size=4), max_size=8).map("".join)


def table(*posts):
    return pl.DataFrame(posts, {"account": pl.Int32, "text": pl.String}, orient="row")


def row(terms, account):
    counts = terms.counts[[account]]
    return dict(zip(terms.vocabulary.gather(counts.indices), counts.data.tolist(), strict=True))


def terms_of(text, others=()):
    return row(count_terms(table((0, text), *((1, other) for other in others)), 2), 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The kite and THE Kite's string", "kite kite string"),
        ("RT @Ada: #Kites, @ada@Example.org!", "@ada #kites @ada@example.org"),
        ("see https://t.co/a#b (http://example.org/x) www.example.org", "see"),
        ("fish &amp; chips &#39; 2020 b2b x", "fish chips b2b"),
        ("don’t we’re o’clock", "o'clock"),
        ("ＫＩＴＥ cafe\u0301 café ❤️", "kite café café"),
        ("Привет, мир! مرحبا पतंग", "привет мир مرحبا पतंग"),
        ("東京タワー https://a.org/b見る 猫", "東京 京タ タワ ワー 見る 猫"),
        ("", ""),
    ],
)
def test_terms_of_a_text(text, expected):
    assert terms_of(text) == Counter(expected.split())


def test_stop_words_are_those_of_the_corpus_languages():
    german = ["Das ist der Hund, und die Katze war nicht mit ihm auf dem Dach"] * 3
    assert terms_of("die Katze war hier", german) == {"katze": 1}
    assert terms_of("soldiers die in the war", ["it is not for us to say"]) == {"soldiers": 1, "die": 1, "war": 1}


def test_english_words_that_another_language_lists_do_not_make_it_present():
    rare = dict.fromkeys(sorted(stop_words(["br"]) - stop_words())[:100], 1)
    english = dict.fromkeys(["stop", "end", "well", "war", "met", "bad", "ban"], 1_000) | {"the": 100_000}
    assert detect_languages(rare | english) == ["en"]


def test_languages_are_found_by_their_function_words():
    spanish = "el perro de la casa y los gatos que no son del barrio pero se van por una calle con su amigo"
    assert detect_languages(Counter(spanish.split())) == ["en", "es"]


@pytest.mark.parametrize(
    ("written", "counted"),
    [
        ("goverment", "government"),
        ("freind", "friend"),
        ("becuase", None),
        ("Goverment", "goverment"),
        ("#goverment", "#goverment"),
        ("@goverment", "@goverment"),
        ("governments", "governments"),
        ("fiends", "fiends"),
        ("misreading", "misreading"),
    ],
)
def test_slips_are_corrected_in_the_batch_and_in_a_recount(written, counted):
    posts = table((0, written), *[(1, "government friend friends misleading because #government @government")] * 10)
    terms = count_terms(posts, 2)
    assert row(terms, 0) == row(terms.with_rows(np.array([0]), posts, 2), 0) == ({counted: 1} if counted else {})


def test_a_recount_keeps_the_vocabulary_and_the_other_rows():
    terms = count_terms(table((0, "red kite"), (1, "blue kite"), (2, "red")), 3)
    new = terms.with_rows(np.array([4, 0, 2]), table((4, "kite kite green"), (0, "blue"), (1, "red")), 5)
    assert new.vocabulary.to_list() == ["blue", "kite", "red"]
    assert new.counts.toarray().tolist() == [[1, 0, 0], [1, 1, 0], [0, 0, 0], [0, 0, 0], [0, 2, 0]]


def test_no_posts_give_no_terms():
    terms = count_terms(table(), 3)
    assert terms.counts.shape == (3, 0)
    assert terms.with_rows(np.array([3]), table((3, "something new")), 4).counts.shape == (4, 0)


@quick
@given(st.lists(st.tuples(st.integers(0, 3), texts), min_size=1, max_size=8))
def test_order_and_batches_change_nothing(posts):
    whole = count_terms(table(*posts), 4)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "_BATCH_BYTES", 20)
        parts = count_terms(table(*reversed(posts)), 4)
    assert whole.vocabulary.to_list() == parts.vocabulary.to_list() == sorted(set(whole.vocabulary))
    for terms in (parts, whole.with_rows(np.arange(4), table(*posts), 4)):
        assert terms.counts.toarray().tolist() == whole.counts.toarray().tolist()
        assert terms.counts.has_sorted_indices
        assert (terms.counts.dtype, terms.counts.indices.dtype) == (np.float32, np.int32)


@quick
@given(st.lists(st.sampled_from([*CHUNKS, "é@x", "＃タグ", "a@b.org", "(", "#1"]), max_size=8).map(" ".join))
def test_tags_and_names_are_those_that_an_import_finds(text):
    found = pl.select(entities(pl.lit(text))).item().to_list()
    assert {term: count for term, count in terms_of(text).items() if term[0] in "#@"} == Counter(found)
