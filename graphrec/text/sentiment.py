"""The sentiment of tweets, text and emoji together: VADER's word list (Hutto and Gilbert 2014), a column at a time."""

from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl
from vaderSentiment.vaderSentiment import BOOSTER_DICT, N_SCALAR, NEGATE

from graphrec.arrays import Array
from graphrec.text.emoji_valences import EMOJI_VALENCES
from graphrec.text.entities import URL

NEUTRAL = 0.5
"""Scores nearer to 0 than this round to the paper's neutral class."""
_STOPS = ".,;!?"
_REACH = 3
"""A negation or a booster acts on so many tokens after it, within its clause."""
_EMOTICON = r"(?-u:\B)(?:[:;]['-]?(?:[()]|[dp](?-u:\b))|</?3(?-u:\b))"
_TOKEN = rf"{URL}|@\w+|&\w+;|{_EMOTICON}|\w[\w']*|[{_STOPS}]|\p{{Extended_Pictographic}}"


def sentiment(texts: pl.Series) -> Array:
    """Each text's score, from -3 to 3."""
    tokens = texts.fill_null("").str.to_lowercase().str.replace_all("’", "'", literal=True).str.extract_all(_TOKEN)
    table = _table()
    found = tokens.to_frame("token").with_row_index("text").explode("token").with_row_index("place")
    known = found.join(table, on="token", maintain_order="left")
    text, place, valence = pl.col("text"), pl.col("place").cast(pl.Int64), pl.col("valence")
    clause = (pl.col("stops") | text.ne_missing(text.shift())).cum_sum()

    def acts(column: str) -> pl.Expr:
        """Whether such a token comes shortly before. Emoji mean what they show, whatever is said around them."""
        last = pl.when(pl.col(column)).then(place).shift().forward_fill()
        its_clause = pl.when(pl.col(column)).then(clause).shift().forward_fill()
        return ((place - last <= _REACH) & (its_clause == clause) & ~pl.col("emoji")).fill_null(False)

    boost = pl.when(pl.col("boosts")).then("boost").shift().forward_fill().fill_null(0) * acts("boosts")
    but = pl.when(pl.col("token") == "but").then(place).min().over("text")
    weight = pl.when(but.is_null()).then(1.0).when(place < but).then(0.5).otherwise(1.5)
    value = (valence + valence.sign() * boost) * pl.when(acts("negates")).then(N_SCALAR).otherwise(1.0) * weight
    scored = known.select(text, value=value)
    total = np.bincount(scored["text"].to_numpy(), scored["value"].to_numpy(), len(texts))
    return np.asarray(3 * total / np.sqrt(total**2 + 15))


@cache
def _table() -> pl.DataFrame:
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text(encoding="utf-8").lower().splitlines()
    valences = {word: float(valence) for word, valence, *_ in (line.split("\t") for line in lines if line)}
    negations = [*NEGATE, "no"]
    valences |= dict.fromkeys([*negations, *BOOSTER_DICT, *_STOPS, "but"], 0.0) | EMOJI_VALENCES
    token = pl.col("token")
    return pl.DataFrame({"token": list(valences), "valence": list(valences.values())}).with_columns(
        negates=token.is_in(negations),
        boosts=token.is_in(list(BOOSTER_DICT)),
        boost=token.replace_strict(BOOSTER_DICT, default=0.0),
        stops=token.is_in([*_STOPS, "but"]),
        emoji=token.is_in(list(EMOJI_VALENCES)) | token.str.contains(r"^\W"),
    )
