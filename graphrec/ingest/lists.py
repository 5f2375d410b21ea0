"""One account's list of others: whom it follows, is followed by, blocks or mutes."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from graphrec.ingest.contract import Context, Row


@dataclass(frozen=True)
class Listing:
    table: str
    owner: str
    """The owner's column."""
    member: str

    def rows(self, owner: str, members: Iterable[str], context: Context) -> Iterator[Row]:
        context.covers(self.table, self.owner, owner)
        return ((self.table, {self.owner: owner, self.member: member}) for member in members)


FOLLOWING = Listing("follows", "follower", "followee")
FOLLOWERS = Listing("follows", "followee", "follower")
BLOCKS = Listing("blocks", "blocker", "blocked")
MUTES = Listing("mutes", "muter", "muted")

LISTINGS = {
    **dict.fromkeys(["following", "followings", "follows", "followees", "followed", "friends"], FOLLOWING),
    **dict.fromkeys(["followers", "follower"], FOLLOWERS),
    **dict.fromkeys(["block", "blocks", "blocked", "blocking"], BLOCKS),
    **dict.fromkeys(["mute", "mutes", "muted", "muting"], MUTES),
}
_NO_RELATION = {"users", "lookup", "profiles", "search", "members", "directory", "suggestions"}


def named_listing(context: Context) -> Listing | None:
    """The list that the file's name, or else its folder's, says it is."""
    words = [*_words(context), PurePath(context.path).parent.name.lower()]
    return next((LISTINGS[word] for word in words if word in LISTINGS), None)


def implied_listing(context: Context) -> Listing | None:
    """The same for accounts that may be no one's list. Naming an owner makes them a list, of follows by default."""
    if "listing" not in context.memory:
        listing = named_listing(context)
        if not listing and context.options.owner and _NO_RELATION.isdisjoint(_words(context)):
            listing = FOLLOWING
            logging.getLogger("graphrec").warning(
                "Reading %s as accounts that the owner follows. For another list, put followers, blocks or mutes "
                "in the file's name.",
                context.path,
            )
        context.memory["listing"] = listing
    found: Listing | None = context.memory["listing"]
    return found


def _words(context: Context) -> list[str]:
    return re.findall("[a-z]+", re.sub(r"get(?=follow|block|mute)", "", context.name))
