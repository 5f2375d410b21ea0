"""Dates and times as people spell them, in milliseconds since 1970. A time with no zone is UTC."""

from dataclasses import dataclass

import polars as pl

from graphrec.errors import InputError

_ISO = ("%Y-%m-%dT%H:%M:%S%.f%#z", "%a %b %d %H:%M:%S %z %Y", "%Y-%m-%d %H:%M:%S%.f")
_CLOCKS = (" %H:%M:%S%.f", " %H:%M", " %I:%M:%S %p", " %I:%M %p")
_DAYS = ("%Y-%m-%d", "%d %B %Y", "%B %d %Y", "%Y %B %d")
_NUMERIC_DAY = r"^(\d{1,2})([/.-]) ?(\d{1,2})[/.-] ?(\d{4}|\d{2})\b"
_ZONES = {"EST": "-05", "EDT": "-04", "PST": "-08", "PDT": "-07", "CET": "+01", "CEST": "+02"}
_EXCEL_1970 = 25_569
_YEARS_1_TO_9999 = (-62_135_596_800_000, 253_402_300_799_999)


@dataclass
class Times:
    """The times of one file. The first date that can be read in only one way tells the order of day and month."""

    path: str
    order: str | None = None

    def parse(self, text: pl.Series) -> pl.Series:
        """Null where the text is no time."""
        times = _first_match(text, _ISO)
        if times.null_count() > text.null_count():
            rest = pl.select(pl.when(times.is_null()).then(text)).to_series()
            times = times.fill_null(_from_number(rest)).fill_null(self._from_words(rest))
        return pl.select(pl.when(times.is_between(*_YEARS_1_TO_9999)).then(times)).to_series().alias(text.name)

    def _from_words(self, text: pl.Series) -> pl.Series:
        text = text.str.replace_all(r"(?i)[\s,]+(?:at\s+)?", " ").str.replace(r"(\d)T(\d)", "${1} ${2}")
        text = text.str.replace(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.? ", "")
        text = self._year_first(text).str.replace(r"^(\d{4})[/.](\d{1,2})[/.](\d)", "${1}-${2}-${3}")
        text = text.str.replace(r"^(\d{4})(\d\d)(\d\d)(?: ?(\d\d)(\d\d)(\d\d))(Z?)$", "${1}-${2}-${3} ${4}:${5}:${6}")
        text = text.str.replace(r"^(\d{1,2})(?:st|nd|rd|th|\.)?[ /-]?(\p{L}{3,})\.?[ /-]?(\d)", "${1} ${2} ${3}")
        text = text.str.replace(r"^(\d{1,2} \p{L}+) (\d\d)( |$)", "${1} 20${2}${3}").str.replace(r"\bSept\b", "Sep")
        text = text.str.replace(r"^(\p{L}+)\.? (\d{1,2})(?:st|nd|rd|th)? ", "${1} ${2} ")
        text = text.str.replace(r"^(\p{L}+ \d+) (\d+:[\d:]+) (\S+ )?(\d{4})$", "${1} ${4} ${2} ${3}").str.strip_chars()
        text = text.str.replace(r"(?i)(\d) ?([ap])\.?m\.?", "${1} ${2}m").str.replace(r" ?(?:Z|UTC|GMT)$", "+00")
        text = text.str.replace(r" ?(?:UTC|GMT)([+-])", "${1}").str.replace_many(_ZONES)
        clocks = ("", *_CLOCKS, *(f"{clock} %#z" for clock in _CLOCKS))
        return _first_match(text, tuple(day + clock for day in _DAYS for clock in clocks))

    def _year_first(self, text: pl.Series) -> pl.Series:
        parts = text.str.extract_groups(_NUMERIC_DAY).struct.unnest()
        first, second = parts["1"].cast(pl.Int32, strict=False), parts["3"].cast(pl.Int32, strict=False)
        day_first = ((first > 12) & (second <= 12)).any()
        month_first = ((second > 12) & (first <= 12)).any()
        if self.order is None and day_first != month_first:
            self.order = "dmy" if day_first else "mdy"
        if self.order is None and (parts["2"] == ".").any() and not month_first:
            self.order = "dmy"
        if self.order is None and (unclear := text.filter(first != second)).len():
            raise InputError(
                f"{self.path} has dates such as {unclear[0][:40]!r} in its column {text.name}, which may put the "
                "day or the month first. Say which with --dates dmy or --dates mdy."
            )
        day, month = ("1", "3") if self.order == "dmy" else ("3", "1")
        text = text.str.replace(_NUMERIC_DAY, f"${{4}}-${{{month}}}-${{{day}}}")
        century = pl.when(parts["4"] >= "70").then(pl.lit("19")).otherwise(pl.lit("20"))
        return pl.select(pl.when(parts["4"].str.len_chars() == 2).then(century + text).otherwise(text)).to_series()


def _first_match(text: pl.Series, formats: tuple[str, ...]) -> pl.Series:
    times = pl.repeat(None, len(text), dtype=pl.Int64, eager=True)
    left = text.is_not_null().arg_true()
    for spelling in formats:
        if left.is_empty():
            break
        parsed = text.gather(left).str.to_datetime(spelling, time_unit="ms", strict=False)
        # %Y also takes the 01 of 01-02-24, so an early year counts only when it has all four digits.
        good = ((parsed.dt.year() >= 1000) | text.gather(left).str.contains(r"^\d{4}-")) & parsed.is_not_null()
        times.scatter(left.filter(good), parsed.filter(good).dt.epoch("ms"))
        left = left.filter(~good)
    return times


def _from_number(text: pl.Series) -> pl.Series:
    """Seconds or finer since 1970, a spreadsheet's count of days, 20240131 or a year. Their sizes tell them apart."""
    number = pl.lit(text.cast(pl.Float64, strict=False))
    time = (
        pl.when(number.is_between(1000, 9999))
        .then(pl.lit(text + "-01-01").str.to_datetime("%Y-%m-%d", strict=False).dt.epoch("ms"))
        .when(number.is_between(10_000, 99_999))
        .then(((number - _EXCEL_1970) * 86_400).round() * 1000)
        .when(number.is_between(1e7, 3e7))
        .then(pl.lit(text).str.to_datetime("%Y%m%d", strict=False).dt.epoch("ms"))
    )
    for low, high, scale in ((3e7, 1e10, 1e3), (1e11, 1e13, 1), (1e14, 1e16, 1e-3), (1e17, 1e19, 1e-6)):
        time = time.when(number.is_between(low, high)).then((number * scale).round())
    return pl.select(time.cast(pl.Int64, strict=False)).to_series()
