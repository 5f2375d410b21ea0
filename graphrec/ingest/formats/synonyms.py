"""What people call graphrec's tables and columns. The lists are model-written, and the first match wins."""


def _ids(*words: str) -> tuple[str, ...]:
    """`user` also stands for `user_id`, which is preferred, and for `user_handle`, which holds handles."""
    return tuple(word + ending for ending in ("_id", "", *HANDLE_ENDINGS) for word in words)


HANDLES = ("handle", "screen_name", "username", "user_name", "login")
HANDLE_ENDINGS = ("_handle", "_screen_name", "_username")

FILE_WORDS = {
    "deletions": "deletions",
    "blocks": "blocks block blocked blocking blocklist",
    "mutes": "mutes mute muted muting",
    "pages": "pages page",
    "likes": "likes like liked favorites favourites",
    "retweets": "retweets reposts boosts",
    "interactions": "interactions interaction",
    "ratings": "ratings rating reviews",
    "interests": "interests interest hobbies topics",
    "follows": "follows follow following followers followees friends edges links subscriptions",
    "products": "products product catalog catalogue",
    "posts": "posts post tweets tweet statuses toots",
    "users": "users user accounts members people profiles nodes",
}
NEVER = {"unfollows", "unfollowed", "requests", "dismissed", "dismissals", "dm", "dms", "direct", "inbox", "private"}
"""Words in the names of files that have the columns of follows or posts, and are not."""

_FROM = _ids("source", "from", "src", "from_user", "source_user", "user1", "from_node", "actor")
_TO = _ids("target", "to", "dst", "dest", "destination", "to_user", "target_user", "user2", "to_node", "other")
USER = (*_ids("user", "account", "member"), "uid", *HANDLES)
_POST = _ids("post", "tweet", "status")
_TIME = ("created_at", "created", "timestamp", "datetime", "date", "time", "posted_at", "followed_at", "since")
_REACTION = {"user": (*USER, *_FROM), "post": (*_POST, *_TO), "created_at": _TIME}

COLUMNS: dict[str, dict[str, tuple[str, ...]]] = {
    "follows": {
        "follower": (*_ids("follower", "subscriber"), *_FROM, *USER),
        "followee": (*_ids("followee", "followed", "following", "follows", "followed_user", "friend"), *_TO, *USER),
        "weight": ("weight", "strength"),
        "created_at": _TIME,
    },
    "blocks": {
        "blocker": (*_ids("blocker"), *_FROM, *USER),
        "blocked": (*_ids("blocked", "blocked_user", "blockee"), *_TO),
    },
    "mutes": {"muter": (*_ids("muter"), *_FROM, *USER), "muted": (*_ids("muted", "muted_user", "mutee"), *_TO)},
    "interactions": {
        "source": (*_FROM, *USER),
        "target": _TO,
        "kind": ("kind", "type", "interaction", "interaction_type", "action"),
        "count": ("count", "weight", "total", "n"),
    },
    "posts": {
        "id": ("id_str", "id", *_POST[:3]),
        "author": (*_ids("author"), *USER),
        "text": ("text", "full_text", "content", "body", "tweet", "post", "tweet_text", "post_text", "message"),
        "created_at": _TIME,
        "language": ("language", "lang"),
        "conversation": _ids("conversation", "thread")[:4],
        "reply_to": ("reply_to", "reply_to_id", "in_reply_to", "in_reply_to_id", "in_reply_to_status_id", "parent_id"),
        "quote_of": ("quote_of", "quote_of_id", "quoted_id", "quoted_status_id"),
        "retweet_of": ("retweet_of", "retweet_of_id", "repost_of", "retweeted_id", "retweeted_status_id"),
        "hashtags": ("hashtags", "tags"),
        "mentions": ("mention_ids", "mentioned_ids"),  # a column called mentions may hold names or a count
    },
    "likes": _REACTION,
    "retweets": _REACTION,
    "interests": {"user": (*USER, "id"), "interest": ("interest", "topic", "hobby", "tag", "interests", "name")},
    "pages": {
        "user": USER,
        "page": (*_ids("page")[:2], "page_name", "name"),
        "name": ("name", "page_name", "title"),
        "category": ("category", "page_category"),
    },
    "ratings": {
        "user": (*USER, *_ids("customer")),
        "product": (*_ids("product", "item")[:4], "sku"),
        "rating": ("rating", "stars", "score"),
    },
    "products": {
        "id": ("id", "product_id", "sku", "item_id"),
        "name": ("name", "title", "product_name", "product"),
        "description": ("description", "details"),
        "category": ("category", "category_path", "product_category", "categories"),
        "tags": ("tags", "keywords"),
        "price": ("price",),
        "url": ("url", "link"),
        "available": ("available", "in_stock"),
    },
    "users": {
        "id": ("id_str", "id", *USER),
        "handle": (*HANDLES, "nickname"),
        "name": ("name", "display_name", "full_name", "label"),
        "bio": ("bio", "description", "about", "biography"),
        "location": ("location", "city"),
        "language": ("language", "lang"),
        "gender": ("gender", "sex"),
        "discoverable": ("discoverable",),
        "interests": ("interests", "hobbies"),
    },
    "deletions": {"id": ("id",), "kind": ("kind",)},
}

TELLING = {
    "blocks": [{"blocked", "blocked_id", "blocked_user_id"}],
    "mutes": [{"muted", "muted_id", "muted_user_id"}],
    "ratings": [{"rating", "stars"}],
    "interactions": [{"kind", "interaction", "interaction_type", "action"}],
    "follows": [],
    "posts": [set(COLUMNS["posts"]["text"]), set(COLUMNS["posts"]["author"])],
    "products": [{"price", "sku", "product_id", "category"}, {"name", "title", "product_name", "description"}],
    "interests": [{"interest", "hobby"}],
    "pages": [{"page", "page_id"}],
    "users": [{*HANDLES, "bio", "interests"}],
}
"""Where a file's name says nothing: the tables to try, each with the sets of titles of which it needs one each."""
