"""Splitting free text, and merging spellings."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.interests.declared import split_interests
from graphrec.interests.lexicon import lexicon_of, shipped
from graphrec.interests.spellings import merge_spellings
from graphrec.interests.vocabulary import NO_INTEREST, Vocabulary

LEXICON = lexicon_of(shipped("interests"))


def split(text):
    return pl.select(split_interests(pl.lit(text))).item().to_list()


@pytest.mark.parametrize(
    ("text", "interests"),
    [
        ("Rugby; Golf; Travel and adventures", ["Rugby", "Golf", "Travel", "adventures"]),
        ("C++, C#, .NET, node.js.", ["C++", "C#", ".NET", "node.js"]),
        ("R&D, AC/DC, rock and roll & hiking/camping", ["R&D", "AC/DC", "rock and roll", "hiking", "camping"]),
        ("I love yoga\r\nchess, and go etc.", ["yoga", "chess", "go"]),
        ("登山、料理", ["登山", "料理"]),
        (" ;, ", []),
    ],
)
def test_free_text_is_split(text, interests):
    assert split(text) == interests


def test_table_two_of_the_paper():
    """The paper keeps only its frequent interests, and its proofreaders made theater a synonym of movie."""
    rows = {
        "New technology; Sciences; Languages": "technology language science",
        "Wine, food and good music!": "music food wine",
        "Rugby; Golf; Travel and adventures": "travel golf rugby adventure",
        "Theater & Improvisation; Tango dancing.": "dance movie",
        "Travelling; Football and Fishing": "travel fishing football",
        "Reading; writing; music; eating; cooking; traveling; camping; hiking": (
            "read music cooking hike travel writing camping eating"
        ),
        "music: piano and guitar; photography (b&w); skiing; badminton": "music photography ski guitar badminton piano",
    }
    frequent = set(" ".join(rows.values()).split())
    declared = pl.Series([*sorted(frequent) * 3, *(name for text in rows for name in split(text))])
    vocabulary = Vocabulary.of(declared, LEXICON, shipped("synonyms"), [("theater", "movie")])
    for text, expected in rows.items():
        assert {vocabulary.names[vocabulary.columns[name]] for name in split(text)} & frequent == set(expected.split())


@pytest.mark.parametrize(
    "pair",
    [
        "ski/skiing", "book/Books", "movie/movies", "hobby/hobbies", "Dev Ops/DevOps", "café/cafe", "run/running",
        "photography/photgraphy", "photography/photograhpy", "theater/theatre", "swimming/swiming", "dance/dancing",
        "localisation/localization", "board games/boardgaming", "arts and crafts/Arts & Crafts", "chess/#Chess",
    ],
)  # fmt: skip
def test_spellings_merge_under_the_most_frequent(pair):
    usual, rare = pair.split("/")
    assert merge_spellings({usual: 5, rare: 1}) == {usual: usual, rare: usual}


@pytest.mark.parametrize(
    "pair",
    [
        "skiing/skating", "C++/C#", "C/C++", "hiking/biking", "baking/biking", "painting/printing", "animals/anime",
        "animation/anime", "trains/training", "marketing/markets", "plants/planets", "Iceland/Ireland", "cars/care",
        "microeconomics/macroeconomics", "diving/driving", "liquor/liqueur", "desserts/deserts", "news/new",
        "Drupal 7/Drupal 8", "web 2.0/web 20", "tennis/table tennis", "Java/JavaScript", "ski/sky", "fish/fishing",
        "York/New York", "universe/university", "photography/photographs", "⚽/🏀",
    ],
)  # fmt: skip
def test_different_things_stay_apart(pair):
    usual, rare = pair.split("/")
    assert merge_spellings({usual: 50, rare: 1}) == {usual: usual, rare: rare}


def test_two_known_words_are_never_slips_of_each_other():
    counts = {"ethnology": 5, "ethology": 1}
    assert set(merge_spellings(counts).values()) == {"ethnology"}
    assert set(merge_spellings(counts, words=counts).values()) == {"ethnology", "ethology"}


def test_synonyms_join_name_and_part():
    counts = {"footy": 9, "soccer": 2, "cook": 1, "cooks": 1, "cooking": 4, "ski": 5, "skiing": 1}
    synonyms = [("footy", "soccer"), ("Soccer", "Football"), ("cooking", "cooking"), ("ski", "skiing")]
    assert merge_spellings(counts, synonyms=synonyms) == {
        "footy": "Football", "soccer": "Football", "cook": "cook", "cooks": "cook", "cooking": "cooking",
        "ski": "skiing", "skiing": "skiing",
    }  # fmt: skip


def test_a_circle_of_synonyms_is_one_interest():
    assert len(set(merge_spellings({"aa": 1, "bb": 1}, synonyms=[("aa", "bb"), ("bb", "aa")]).values())) == 1


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.dictionaries(st.text("abeginsS +é.", min_size=1, max_size=9), st.integers(1, 3), max_size=12))
def test_merging_ignores_order_and_names_mean_themselves(counts):
    merged = merge_spellings(counts)
    assert merged == merge_spellings(dict(reversed(counts.items())))
    assert all(merged[name] == name for name in merged.values())


def test_the_lexicon_has_over_200_distinct_interests():
    names = Vocabulary.of(pl.Series(dtype=pl.String), LEXICON, shipped("synonyms")).names
    assert names == sorted(LEXICON.keys() - {NO_INTEREST})
    assert len(names) >= 200
