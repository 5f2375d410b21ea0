"""Sentiment, places, profiles and the table of first names."""

import zipfile

import numpy as np
import polars as pl
import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from graphrec.arrays import Pairs
from graphrec.errors import InputError
from graphrec.similar.first_names import read_first_names
from graphrec.similar.profiles import profile_codes, profile_points
from graphrec.text.sentiment import NEUTRAL, sentiment


def points(*profiles, names=None):
    blank = dict.fromkeys(("name", "gender", "language", "location"), "")
    codes = profile_codes(pl.DataFrame([blank | profile for profile in profiles]), names or {})
    there, back = profile_points(codes, Pairs(np.array([0, 1]), np.array([1, 0])))
    assert there == back
    return there


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("👍", 1), ("👍🏽", 1), ("😡", -1), ("rain❤️", 1), ("Monday :(", -1), ("Monday :D", 1), ("not today 😡", -1),
        ("isn’t good", -1), ("No. Good", 1), ("Tuesday at 3", 0), ("@love https://good.example/:(", 0), ("", 0),
    ],
)  # fmt: skip
def test_sentiment_of_text_and_emoji(text, sign):
    (score,) = sentiment(pl.Series([text]))
    assert np.sign(score) * (abs(score) >= NEUTRAL) == sign


def test_plain_sentences_score_as_in_vader_and_alone_as_in_a_batch():
    texts = ["this is not", "good", "a very good day", "it is not that bad", "the food is good but the room is awful"]
    expected = [3 * SentimentIntensityAnalyzer().polarity_scores(text)["compound"] for text in texts]
    assert sentiment(pl.Series(texts)) == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("NYC", "new york", 1), ("NYC", "New York, NY", 1), ("new york", "New York, NY", 1),
        ("📍 Brooklyn, New York", "New York City", 1), ("München", "Munich, Germany", 1), ("Berlin, DE", "berlin", 1),
        ("San Fransisco", "SF Bay Area", 1), ("Washington, D.C.", "DC", 1), ("Boise", "boise idaho usa", 1),
        ("USA", "United States", 1), ("Austin, TX", "Texas", 0.5), ("UK", "London", 0.5), ("York", "New York", 0),
        ("Paris, TX", "Paris, France", 0), ("Portland, OR", "Portland, ME", 0), ("Buffalo, NY", "NYC", 0),
        ("Austin, TX", "Dallas, TX", 0), ("Mexico", "New Mexico", 0), ("Austria", "Australia", 0),
        ("Iceland", "Ireland", 0), ("Newark", "New York", 0), ("Earth", "earth", 0), ("", "", 0),
    ],
)  # fmt: skip
def test_places(one, other, expected):
    assert points({"location": one}, {"location": other}) == expected


def test_gender_and_language():
    assert points({"gender": "F", "language": "en-GB"}, {"gender": "female", "language": "English"}) == 2
    assert points({"gender": "unknown", "language": "und"}, {"gender": "unknown", "language": "und"}) == 0


def test_gender_is_guessed_only_from_a_table_and_never_against_the_profile():
    ada, zoe, names = {"name": "Dr. Ada L."}, {"name": "Marsh, ZOË"}, {"ada": "female", "zoe": "female"}
    assert (points(ada, zoe), points(ada, zoe, names=names)) == (0, 1)
    assert points(ada, zoe | {"gender": "non-binary"}, names=names) == 0


def test_first_names_add_up_over_years(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "names.zip", "w") as archive:
        archive.writestr("yob1990.txt", "Kim,F,50\r\nKim,M,20\r\nSam,F,5\r\nSam,M,5\r\nAda,F,7\r\n")
        archive.writestr("yob1991.txt", "Kim,M,40\r\n")
    assert read_first_names(path) == {"ada": "female", "kim": "male"}
    (path := tmp_path / "summed.csv").write_text("name,female,male\nKim,50,60\n")
    assert read_first_names(path) == {"kim": "male"}
    path.write_text("Kim,F,5\nSam,X,5\n")
    with pytest.raises(InputError, match="line 2"):
        read_first_names(path)
