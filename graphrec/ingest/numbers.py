"""Numbers as people spell them: 1299.5, "1,299.50", "1.299,50", "$12" or "15%"."""

import polars as pl

_DECORATION = r"[\p{Sc}\s'’%]|^[A-Z]{3}|[A-Z]{3}$|^\+"
_DECIMAL_COMMA = r",(?:\d{1,2}|\d{4,})$|\.\d{3}[.,]|^-?(?:0|\d{4,}),"
_DECIMAL_POINT = r"\.(?:\d{1,2}|\d{4,})$|,\d{3}[.,]|^-?(?:0|\d{4,})\."


def parse_numbers(text: pl.Series, *, whole: bool = False) -> pl.Series:
    """Null where the text is no finite number, or is like "1,234" in a column that does not show what a comma means."""
    bare = text.str.replace_all(_DECORATION, "").str.replace("−", "-", literal=True)
    if whole:
        bare = bare.str.replace_all(r"[.,](\d{3})\b", "${1}").str.replace(r"[.,]0+$", "")
        return bare.cast(pl.Int64, strict=False)
    commas, points = bare.str.contains(_DECIMAL_COMMA), bare.str.contains(_DECIMAL_POINT)
    as_commas = commas | (commas.any() and not points.any())
    as_points = points | (points.any() and not commas.any())
    spelled = (
        pl.when(as_commas & bare.str.contains(r"^-?(?:\d*|\d{1,3}(?:\.\d{3})+)(?:,\d+)?$"))
        .then(bare.str.replace_all(".", "", literal=True).str.replace(",", "."))
        .when(as_points & bare.str.contains(r"^-?\d{1,3}(?:,\d{3})+(?:\.\d+)?$"))
        .then(bare.str.replace_all(",", ""))
        .otherwise(bare)
    )
    number = spelled.cast(pl.Float64, strict=False) / pl.when(text.str.ends_with("%")).then(100).otherwise(1)
    return pl.select(pl.when(number.is_finite()).then(number).alias(text.name)).to_series()
