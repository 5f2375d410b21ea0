"""The archive that X, formerly Twitter, gives a user. Only the files named here are opened."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import PurePath

from graphrec.ingest.contract import Context, Record, Records, Row
from graphrec.ingest.derive import HEARSAY
from graphrec.ingest.formats import twitter_v1
from graphrec.ingest.instants import milliseconds
from graphrec.ingest.lists import LISTINGS
from graphrec.ingest.platforms import twitter

NAME = "X archive"
_LISTS = {"following": "following", "follower": "follower", "block": "blocking", "mute": "muting"}
_DATA = re.compile(r"(account|tweets?|following|follower|like|block|mute)(-part\d+)?\.js")
_MONTH = r"\d{4}_\d\d"
_STATUS_URL = re.compile(r"https?://(?:\w+\.)?(?:twitter|x)\.com/\w+/status/(\d+)")

Notes = dict[int, list[Record]]
"""The full texts of long posts, by the second of their creation."""


def recognises(names: list[str]) -> bool:
    return any(re.fullmatch(rf"{_DATA.pattern}|{_MONTH}\.js", PurePath(name).name.lower()) for name in names)


def read(names: list[str], records: Records, context: Context) -> Iterator[Row]:
    def files(kind: str) -> list[str]:
        return sorted(name for name in names if re.fullmatch(rf"{kind}(-part\d+)?\.js", PurePath(name).name.lower()))

    def items(kind: str, wrapper: str = "") -> Iterator[Record]:
        found = (item for name in files(kind) for item in records(name, r"=\s*\["))
        return (item.get(wrapper, item) if isinstance(item, dict) else item for item in found)

    if files(_MONTH):  # until 2019: the API's own objects, a file a month
        yield from context.each(items(_MONTH), partial(twitter_v1.read, context=context))
        return
    account = next(items("account", "account"), {})
    owner = account.get("accountId") or context.owner()
    about = next(items("profile", "profile"), {}).get("description") or {}
    fields = {**about, "name": account.get("accountDisplayName"), "description": about.get("bio")}
    yield twitter.profile(owner, account.get("username"), fields)

    for kind, wrapper in _LISTS.items():
        if files(kind):
            members = context.each(items(kind, wrapper), lambda item: [item["accountId"]])
            yield from LISTINGS[kind].rows(owner, members, context)
    if files("like"):
        # Nothing tells whether a liked post's author is protected, so its text stays out.
        context.covers("likes", "user", owner)
        yield from context.each(
            items("like", "like"), lambda like: [("likes", {"user": owner, "post": like["tweetId"]})]
        )
    yield from context.each(
        items("deleted-tweet-headers", "tweet"), lambda tweet: twitter.compliance("delete", tweet["tweet_id"], None)
    )
    changes = items("protected-history", "protectedHistory")
    if (
        str(max(changes, key=lambda change: str(change.get("protectedAt")), default={}).get("action")).lower()
        == "protect"
    ):
        context.left_out[twitter.PROTECTED] += sum(1 for _ in items("tweets?"))
    elif files("tweets?"):
        context.covers("posts", "author", owner)
        context.covers("retweets", "user", owner)
        notes: Notes = {}
        for second, note in context.each(items("note-tweet", "noteTweet"), _note):
            notes.setdefault(second, []).append(note)
        yield from context.each(items("tweets?", "tweet"), partial(_tweet, owner, notes))


def _tweet(owner: str, notes: Notes, status: Record) -> Iterator[Row]:
    tweet = twitter_v1.parse(status, owner)
    edits = status.get("edit_info") or {}
    first = edits.get("initial") or (edits.get("edit") or {}).get("editControlInitial") or {}
    tweet.versions = first.get("editTweetIds") or ()
    links = (link.get("expanded_url") or "" for link in (status.get("entities") or {}).get("urls") or ())
    quoted = [found[1] for link in links if (found := _STATUS_URL.match(link)) and found[1] != tweet.id]
    tweet.details["quote_of"] = quoted[-1] if quoted else None
    if notes and tweet.text and (note := _long_version(tweet.text, status["created_at"], notes)):
        tweet.text, tweet.extent = note["text"], twitter.Extent.LONG
        more = [(None, mention["screenName"]) for mention in note.get("mentions") or ()]
        tweet.mentioned = [*more, *(tweet.mentioned or ())]
    return tweet.rows(seen=HEARSAY)


def _note(note: Record) -> list[tuple[int, Record]]:
    return [((milliseconds(note["createdAt"]) or 0) // 1000, note["core"] | {"start": _start(note["core"]["text"])})]


def _long_version(text: str, created_at: str, notes: Notes) -> Record | None:
    """A note shares no id with its tweet, only its time and its first words."""
    second = int(datetime.strptime(created_at, "%a %b %d %H:%M:%S %z %Y").timestamp())
    near = (note for offset in (0, -1, 1) for note in notes.get(second + offset, ()))
    start = _start(text)
    return next((note for note in near if start and note["start"].startswith(start)), None)


def _start(text: str) -> str:
    """The letters and digits of the first words, without links and the names that a reply begins with."""
    return re.sub(r"^(@\w+\s+)+|https?://\S+|\W", "", text)[:60]
