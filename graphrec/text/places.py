"""Reading the free text of a profile's location as a city, a region and a country."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

_PARTS = re.compile(r"[,|/•·(、，]| [-–—] ")
_PADDING = re.compile(r"^(?:the|greater|downtown|near|city of|based in) |(?<!bay) (?:metro(?:politan)? )?area$")
_LONG = 7
"""From this length, a name that is one edit from a known place is that place."""


class Place(NamedTuple):
    """What is not known is empty."""

    city: str = ""
    region: str = ""
    country: str = ""


class _Gazetteer(NamedTuple):
    cities: dict[str, Place]
    areas: dict[str, list[Place]]
    """A code such as CA or WA has several readings. Regions come first."""
    nowhere: list[str]
    names: list[str]


@lru_cache(1 << 16)
def read_place(text: str) -> Place:
    """The first place named: "NYC", "new york" and "New York, NY" are the same, but "Paris, TX" is not "Paris"."""
    known = _gazetteer()
    parts = [part for part in map(_plain, _PARTS.split(text)) if part and part not in known.nowhere]
    if not parts:
        return Place()
    name, *around = [*_without_area(parts[0]), *parts[1:]]
    name = _corrected(name)
    readings = [known.areas[part] for part in around if part in known.areas]
    if name == "washington" and readings and readings[0][0].region == "district of columbia":
        name = "dc"
    city = known.cities.get(name)
    if city and (not readings or any(_holds(area, city) for area in readings[0])):
        return city
    for area in known.areas.get(name, ()):
        if not readings or any(_holds(outer, area) for outer in readings[0]):
            return area
    if readings:
        agreed = [area for area in readings[0] if any(_holds(outer, area) for outer in readings[-1])]
        return (agreed or readings[0])[0]._replace(city=city.city if city else name)
    return next((known.cities[part] for part in around if part in known.cities), Place(name))  # "Soho, London"


def _holds(area: Place, place: Place) -> bool:
    return area.country == place.country and area.region in ("", place.region)


def _plain(text: str) -> str:
    bare = re.sub("[\u0300-\u036f.'’]", "", unicodedata.normalize("NFKD", text).casefold())
    words = " ".join(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", bare)))
    return re.sub(r"^saint ", "st ", _PADDING.sub("", words))


def _without_area(name: str) -> list[str]:
    """Part "austin texas usa" as commas would."""
    known, words = _gazetteer(), name.split()
    if name not in known.cities and name not in known.areas:
        for cut in range(1, len(words)):
            if (area := " ".join(words[cut:])) in known.areas:
                return [*_without_area(" ".join(words[:cut])), area]
    return [name]


def _corrected(name: str) -> str:
    near = len(name) >= _LONG and process.extractOne(name, _gazetteer().names, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near and near[0][0] == name[0] else name


@cache
def _gazetteer() -> _Gazetteer:
    tables = tomllib.loads((files("graphrec.text") / "places.toml").read_text(encoding="utf-8"))

    def entries(listed: str) -> list[list[str]]:
        return [[_plain(name) for name in entry.split("=")] for entry in listed.split(";")]

    areas: dict[str, list[Place]] = defaultdict(list)
    regions = [
        (Place("", names[0], land), names) for land, listed in tables["regions"].items() for names in entries(listed)
    ]
    for area, names in [*regions, *((Place(country=names[0]), names) for names in entries(tables["countries"]))]:
        for name in names:
            areas[name].append(area)
    cities = {
        name: areas[area][0]._replace(city=names[0])
        for area, listed in tables["cities"].items()
        for names in entries(listed)
        for name in names
    }
    return _Gazetteer(cities, dict(areas), [names[0] for names in entries(tables["nowhere"])], [*cities, *areas])
