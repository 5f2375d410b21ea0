"""Splitting the free text in which people list their interests."""

import polars as pl

_PAIRS = (
    "rock roll", "rhythm blues", "drum bass", "dungeons dragons", "track field", "research development", "black white",
    "mergers acquisitions", "oil gas", "health safety", "bed breakfast", "fish chips", "country western", "r b", "r d",
)  # fmt: skip
"""Names that hold an "and" and are still one interest."""
_SEPARATOR = r"(?i)[;,|•·!?()\[\]\r\n\t、，；。…،]|[.:]+(?:\s|$)|\s(?:and|or|[&+/–—-])\s"
_FILLER = r"(?i)^(?:[\s\"'“”*#–-]+|(?:and|also|especially|mostly|i (?:like|love|enjoy))\s)+|(?:[\s\"'“”*]|\setc)+$"
_EMPTY = r"(?i)^(?:\W*|etc|and|more|so on|much more|e\.g|i\.e|n/a|none)$"


def split_interests(text: pl.Expr) -> pl.Expr:
    """Each text's list of interests, as spelled: "Rugby; Travel and adventures" has three, "R&D" and "AC/DC" one."""
    text = text.str.replace_all(r"[\p{Zs}]+", " ")
    for first, second in map(str.split, _PAIRS):  # a control character hides the pair from the separators
        text = text.str.replace_all(rf"(?i)\b({first}) (and|&) ({second})\b", "${1}\x1f${2}\x1f${3}")
    text = text.str.replace_all(r"(\p{L}{4})/(\p{L}{4})", "${1};${2}").str.replace_all(_SEPARATOR, ";")
    part = pl.element().str.replace_all("\x1f", " ").str.replace_all(_FILLER, "")
    return (
        text.str.split(";")
        .list.eval(part)
        .list.filter(~pl.element().str.contains(_EMPTY))
        .list.unique(maintain_order=True)
    )
