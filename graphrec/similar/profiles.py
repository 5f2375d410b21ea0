"""Signal 7: a point each for the same gender, language and place."""

import re
from collections.abc import Mapping

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs
from graphrec.interests.spellings import fold
from graphrec.text.places import Place, read_place

_GENDERS = {"f": "female", "woman": "female", "she/her": "female", "m": "male", "man": "male", "he/him": "male"}
_LANGUAGES = {
    "arabic": "ar", "chinese": "zh", "dutch": "nl", "english": "en", "french": "fr", "german": "de", "hindi": "hi",
    "italian": "it", "japanese": "ja", "korean": "ko", "portuguese": "pt", "russian": "ru", "spanish": "es",
}  # fmt: skip
_UNSTATED = ("", "unknown", "und", "n/a", "none", "unspecified", "prefer not to say")
_TITLES = frozenset({"dr", "prof", "mr", "mrs", "ms", "miss", "sir", "rev", "rep", "sen", "senator", "gov", "the"})


def profile_codes(accounts: pl.DataFrame, first_names: Mapping[str, str]) -> Array:
    """For each account, numbers for its gender, language, city, region and country; 0 where one is not known."""
    traits = []
    for name, gender, language, location in accounts.select("name", "gender", "language", "location").iter_rows():
        gender, language = _stated(gender, _GENDERS), _stated(language, _LANGUAGES).replace("_", "-").partition("-")[0]
        gender = gender or (first_names.get(_first_name(name), "") if first_names else "")
        traits.append((gender, language, *(read_place(location) if location else Place())))
    codes = {"": 0}
    return np.array([[codes.setdefault(trait, len(codes)) for trait in row] for row in traits], np.int32).reshape(-1, 5)


def profile_points(codes: Array, pairs: Pairs) -> Array:
    """Ours: a place that lies inside the other, as Austin does in Texas, gets half a point."""
    own, other = codes[pairs.source], codes[pairs.target]
    same = (own == other) & (own > 0)
    agree = (same | (own == 0) | (other == 0))[:, 2:].all(axis=1)
    finest = [(side[:, 2:] > 0).argmax(axis=1) for side in (own, other)]
    place = same[np.arange(len(pairs)), 2 + np.maximum(*finest)] & agree
    return np.asarray(same[:, :2].sum(axis=1) + place * np.where(finest[0] == finest[1], 1, 0.5))


def _stated(value: str, usual: Mapping[str, str]) -> str:
    value = value.strip().lower()
    return "" if value in _UNSTATED else usual.get(value, value)


def _first_name(name: str) -> str:
    name = re.sub(r"^[^\s,]+,(?! ?(?:ph\.?d|m\.?d|jr|sr)\b)", "", fold(name))  # "Lovelace, Ada"
    return next((word for word in re.findall(r"[^\W\d_]+", name) if word not in _TITLES), "")
