"""Small graphs as import tables, and the edges that a refresh leaves."""

import numpy as np

from tests.methods.graphs import planted


def name(number):
    return f"a{number:03}"


def follows(*pairs):
    return [{"follower": u, "followee": v} for u, v in (pair.split() for pair in pairs)]


def town():
    """120 accounts in six groups, each with its own words."""
    links, posts = planted()
    return {
        "users": [{"id": name(u), "handle": f"Handle{u}"} for u in range(120)],
        "follows": [{"follower": name(u), "followee": name(v)} for u, v in links],
        "posts": [{"id": f"t{i}", "author": name(u), "text": text} for i, (u, text) in enumerate(posts)],
    }


def more_follows(count, seed=1):
    pairs = np.random.default_rng(seed).choice(120, (count, 2), replace=False)
    return [{"follower": name(u), "followee": name(v)} for u, v in pairs]


def edges(cypher):
    """Each account's stored edges, doubled ones included."""
    rows = cypher("""
        MATCH (u:User)-[f:FRIENDSHIP {origin: 'graphrec'}]->(v) WITH u, f, v ORDER BY v.id
        RETURN u.id AS id, collect([v.id, properties(f)]) AS edges
    """)
    return {row["id"]: row["edges"] for row in rows}


def ids(rows):
    return [row.user.id for row in rows]
