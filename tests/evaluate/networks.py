"""Small networks for the tests of evaluation."""

import numpy as np
import polars as pl

from graphrec.network import Network


def network(follows=(), ids=None, links=None, **tables):
    """Follows are (source, target) or (source, target, created_at). Each account's handle is its id in capitals."""
    follows = [dict(zip(("source", "target", "created_at"), row, strict=False)) for row in follows]
    ids = ids or sorted({row[end] for row in follows for end in ("source", "target")})
    accounts = pl.DataFrame({"id": ids, "handle": [name.upper() for name in ids], "stub": [i[0] == "@" for i in ids]})
    frames = {
        name: pl.DataFrame(rows, infer_schema_length=None) for name, rows in {"follows": follows, **tables}.items()
    }
    return Network.of(accounts, links, **frames)


def named(net, pairs):
    return set(zip(net.ids.gather(pairs.source), net.ids.gather(pairs.target), strict=True))


def truth(*pairs):
    return pl.DataFrame(list(pairs), ["follower", "followee"], orient="row")


def random_pairs(accounts, count, seed, group=None):
    """Distinct pairs of ids: of any two accounts, or of two in the same group of that size."""
    rng = np.random.default_rng(seed)
    sources = rng.integers(accounts, size=count)
    targets = sources // (group or accounts) * (group or accounts) + rng.integers(group or accounts, size=count)
    return sorted({(f"a{u:03}", f"a{v:03}") for u, v in zip(sources, targets, strict=True) if u != v})


def topical_posts(accounts, group, each, seed=0):
    """The accounts of a group draw their words from a vocabulary of their own."""
    rng = np.random.default_rng(seed)
    return [
        {"account": f"a{u:03}", "text": " ".join(f"topic{u // group}word{word}" for word in rng.integers(6, size=8))}
        for u in range(accounts)
        for _ in range(each)
    ]
