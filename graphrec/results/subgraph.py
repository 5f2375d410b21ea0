"""Neighbourhoods for users of py2neo."""

from typing import Any

from graphrec.errors import InputError
from graphrec.results.account import Account
lazy from graphrec.results.follow import Neighborhood


def subgraph(neighborhood: Neighborhood) -> Any:
    """A py2neo Subgraph of the account and its neighbourhood. Its nodes are copies, bound to no database.

    The rows do not say whether a tweet was posted or retweeted, or through whom a friend of a friend is reached.
    So these edges are COMMENTED and FRIEND_OF_FRIEND, types that the graph itself does not have.
    """
    try:
        from py2neo import Node, Relationship, Subgraph
    except ImportError as error:
        raise InputError("A Subgraph needs py2neo. Install graphrec with its `py2neo` extra.") from error

    nodes: dict[tuple[str, str], Any] = {}

    def node(label: str, **properties: Any) -> Any:
        return nodes.setdefault((label, properties["id"]), Node(label, **properties))

    def user(account: Account) -> Any:
        return node("User", id=account.id, handle=account.handle, name=account.name)

    centre, edges = user(neighborhood.user), []
    for row in neighborhood:
        if neighborhood.kind == "followees":
            edges.append(Relationship(centre, "FOLLOWS", user(row)))
        elif neighborhood.kind == "fof":
            edges.append(Relationship(centre, "FRIEND_OF_FRIEND", user(row.user), via=row.via))
        else:
            author = user(Account(row.account))
            edges.append(Relationship(author, "COMMENTED", node("Tweet", id=row.id, text=row.text)))
            if author is not centre:
                edges.append(Relationship(centre, "FOLLOWS", author))
    return Subgraph(nodes.values(), edges)
