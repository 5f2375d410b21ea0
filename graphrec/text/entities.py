"""Hashtags and mentions in text of any script. The patterns are in Rust's dialect, which polars runs."""

import polars as pl

# Rust has no look-behind. Before a sign, \B says the same: no ASCII letter or digit comes first.
HASHTAG = r"(?-u:\B)[#＃][\d_]*\p{L}\w*"
MENTION = (
    r"(?-u:\B)[@＠](?:"
    r"\w[\w.-]*@[\w-]+(?:\.[\w-]+)+"  # user@host
    r"|(?:[a-z0-9][a-z0-9_-]*\.)+[a-z]{2,}(?-u:\b)"  # a Bluesky domain; the capital in "@ada.Thanks" starts a sentence
    r"|[\p{Latin}0-9_]+"  # Japanese or Thai may follow a Latin handle without a space
    r"|\w+)"
)
URL = r"(?:https?://|www\.|pic\.twitter\.com/)[!-~]+"
LOOKALIKE = rf"{URL}|&#\w+;|[\p{{Latin}}--\p{{ASCII}}][@#]\w+"
"""Holds a sign but is no entity. Put it first in an alternation, and drop what it matches."""


def entities(text: pl.Expr) -> pl.Expr:
    """Each text's list of "#tag" and "@name", in lower case and in order, repeats included."""
    found = text.str.extract_all(f"{LOOKALIKE}|{HASHTAG}|{MENTION}")
    spelled = pl.element().str.normalize("NFKC").str.to_lowercase()
    return found.list.eval(spelled).list.filter(pl.element().str.contains("^[#@]"))
