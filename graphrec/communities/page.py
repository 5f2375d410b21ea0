"""The map of the communities as one HTML page, which needs nothing else and may fetch nothing."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import triu

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.communities.layout import arrange
from graphrec.communities.leiden import contracted
from graphrec.communities.partition import inner_weight

_TIES = 40
_NEIGHBOURS = 5


def map_page(communities: pl.DataFrame, accounts: pl.DataFrame, graph: Matrix) -> str:
    """`accounts` has a row for each of `graph`: account, handle, name, discoverable, community and central.

    The page is made to be passed on, so accounts that are not discoverable are counted but not named.
    """
    data = json.dumps(_data(communities, accounts, graph), ensure_ascii=False, separators=(",", ":"))
    style, script = _part("map.css"), _part("draw.js") + _part("panel.js")
    return Template(_part("map.html")).substitute(
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}",
        style=style,
        script=script,
        data=data.replace("<", r"\u003c"),
    )


def _data(communities: pl.DataFrame, accounts: pl.DataFrame, graph: Matrix) -> dict[str, Any]:
    communities = communities.filter(pl.col("size") > 0).sort("size", "community", descending=[True, False])
    rows = pl.int_range(communities.height, eager=True)
    community = accounts["community"].replace_strict(communities["community"], rows, default=-1).to_numpy()
    links = contracted(graph, community).tocoo()
    apart = links.row != links.col
    linked, strength = Pairs(links.row, links.col)[apart], links.data[apart]
    radius = np.sqrt(communities["size"].to_numpy()) + 0.6
    centre, island = arrange(radius, matrix(linked, (len(radius), len(radius)), strength))

    shown = np.flatnonzero((community >= 0) & accounts["discoverable"].fill_null(False).to_numpy())
    central = accounts["central"].replace(0, None).fill_null(len(accounts)).to_numpy()
    shown = shown[np.lexsort((-inner_weight(graph, community)[shown], central[shown], community[shown]))]
    among = triu(graph[shown][:, shown], format="coo")
    inside = community[shown][among.row] == community[shown][among.col]
    source, target, weight = among.row[inside], among.col[inside], among.data[inside]
    ties = Pairs(community[shown][source], target).best(weight, _TIES)
    near = linked.best(strength, _NEIGHBOURS)
    return {
        "communities": communities.to_dict(as_series=False)
        | _lists(x=centre.real, y=centre.imag, radius=radius, island=island),
        "accounts": accounts[shown].select("account", "handle", "name").fill_null("").to_dict(as_series=False)
        | _lists(community=community[shown]),
        "ties": _lists(source=source[ties], target=target[ties], weight=weight[ties] / 2),
        "links": _lists(source=linked.source[near], target=linked.target[near], weight=strength[near]),
    }


def _lists(**columns: Array) -> dict[str, list[float]]:
    return {
        name: (column.astype(float).round(3) if column.dtype.kind == "f" else column).tolist()
        for name, column in columns.items()
    }


def _part(name: str) -> str:
    return (files("graphrec.communities") / "map" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
