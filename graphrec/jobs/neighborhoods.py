"""The fuzzy paper's neighbourhoods of one account."""

from collections.abc import Callable

from graphrec.errors import InputError
from graphrec.results.account import Account
from graphrec.results.follow import FriendOfFriend, Neighborhood, Tweet
from graphrec.store.accounts import User, find_account
from graphrec.store.database import Database

_KINDS: dict[str, tuple[str, Callable[..., Account | Tweet | FriendOfFriend]]] = {
    "followees": ("f_neighborhood", Account),
    "comments": ("comment_neighborhood", Tweet),
    "extended": ("extended_comment_neighborhood", Tweet),
    "fof": ("friends_of_friends", lambda via, **names: FriendOfFriend(Account(**names), via)),
}


def neighborhood(db: Database, user: User, kind: str) -> Neighborhood:
    if kind not in _KINDS:
        raise InputError(f"kind must be one of {', '.join(_KINDS)}, not {kind!r}.")
    query, result = _KINDS[kind]
    account = find_account(db, user)
    return Neighborhood((result(**row) for row in db.rows(query, user=account.id)), account, kind)
