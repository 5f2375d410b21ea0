"""Where the map draws each community: as a disc of its size, on an island with those that it is most tied to."""

import numpy as np

from graphrec.arrays import Array, Matrix
from graphrec.communities.leiden import contracted, leiden, numbered

_DIRECTIONS = np.exp(2j * np.pi * np.arange(48) / 48)
_MOST_ON_ISLAND = 300
"""Packing takes time with the square of this."""
_FEWEST_FOR_ISLANDS = 12
_KINSHIP = 0.3
"""How much nearness to related discs counts, against nearness to the middle."""


def arrange(radius: Array, between: Matrix) -> tuple[Array, Array]:
    """The centre of each disc as a complex number, and its island. The discs come largest first."""
    island = _islands(between)
    centre, reach = np.zeros(len(radius), complex), np.zeros(island.max() + 1)
    for number in range(len(reach)):
        discs = np.flatnonzero(island == number)
        packed = pack(radius[discs] + 0.5, between[discs][:, discs].toarray(), 1)
        centre[discs] = packed - _middle(packed, radius[discs])
        reach[number] = (abs(centre[discs]) + radius[discs]).max() * 1.04 + 0.5
    order = np.argsort(-reach, kind="stable")
    island = np.argsort(order)[island]
    return centre + pack(reach[order], contracted(between, island).toarray(), 1.4)[island], island


def pack(radius: Array, ties: Array, aspect: float) -> Array:
    """Centres without overlap. Each disc slides in from the side where it ends nearest the middle and its kin."""
    centre = np.zeros(len(radius), complex)
    for disc in range(1, len(radius)):
        directions = _DIRECTIONS * np.exp(1j * disc)
        seen = centre[:disc] / directions[:, None]
        clearance = (radius[:disc] + radius[disc]) ** 2 - seen.imag**2
        stops = directions * np.where(clearance > 0, seen.real + np.sqrt(np.maximum(clearance, 0)), 0).max(axis=1)
        cost = np.hypot(stops.real / aspect, stops.imag)
        if ties[disc, :disc].any():
            cost += _KINSHIP * abs(stops - np.average(centre[:disc], weights=ties[disc, :disc]))
        centre[disc] = stops[cost.argmin()]
    return centre


def _islands(between: Matrix) -> Array:
    """Groups of communities. Those tied to no other share islands, and a crowded island is split."""
    if between.shape[0] < _FEWEST_FOR_ISLANDS:
        return np.zeros(between.shape[0], np.int32)
    group = leiden(between, max(1.0, np.sqrt(between.shape[0] / _MOST_ON_ISLAND)))
    group = numbered(np.where(np.bincount(group)[group] > 1, group, -1))
    order = np.argsort(group, kind="stable")
    rank = np.argsort(order) - np.searchsorted(group[order], group)
    return numbered(group.astype(np.int64) * len(group) + rank // _MOST_ON_ISLAND)


def _middle(centre: Array, radius: Array) -> complex:
    x, y = (((axis - radius).min() + (axis + radius).max()) / 2 for axis in (centre.real, centre.imag))
    return complex(x, y)
