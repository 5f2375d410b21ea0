"""Made-up records in the shapes that each platform writes."""

import json

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
TWITTER_TIME = "Wed Mar 06 09:30:00 +0000 2024"
ISO_TIME = "2024-03-06T09:30:00.000Z"
FIRST_ID = 1765308780000000001
IDS = {"ada": "11", "bo": "12", "cy": "13", "di": "14", "ed": "15"}


def lines(*records):
    return "".join((record if isinstance(record, str) else json.dumps(record)) + "\n" for record in records)


def tweet_id(number):
    """Too long for a float to hold."""
    return str(FIRST_ID + number)


def x_file(name, wrapper, items, part=0):
    wrapped = [{wrapper: item} if wrapper else item for item in items]
    return f"window.YTD.{name}.part{part} = {json.dumps(wrapped, indent=2) if items else '[ ]'}"


def x_tweet(number, text, mentions=(), **more):
    mentioned = [{"screen_name": name, "id_str": IDS.get(name, "-1"), "id": IDS.get(name, "-1")} for name in mentions]
    entities = {"hashtags": [], "user_mentions": mentioned, "urls": []}
    return {"id_str": tweet_id(number), "full_text": text, "created_at": TWITTER_TIME, "entities": entities} | more


def x_archive(tweets=(), following=(), followers=(), folder="data/"):
    """Ada's archive, as file names and contents."""
    account = {"accountId": "11", "username": "ada", "accountDisplayName": "Ada", "email": "secret@mail.example"}
    files = {
        "account.js": x_file("account", "account", [account | {"phoneNumber": "+15550100secret"}]),
        "tweets.js": x_file("tweets", "tweet", tweets),
        "following.js": x_file("following", "following", [{"accountId": id} for id in following]),
        "follower.js": x_file("follower", "follower", [{"accountId": id} for id in followers]),
    }
    return {folder + name: content for name, content in files.items()}


def v1_user(name, **more):
    return {"id_str": IDS[name], "screen_name": name, "name": name.title(), "protected": False} | more


def v1_tweet(number, author, text, mentions=(), **more):
    tweet = x_tweet(number, text, mentions, user=v1_user(author), id=int(float(tweet_id(number))))
    return {"text": tweet.pop("full_text")} | tweet | more


def v2_user(name, **more):
    return {"id": IDS[name], "username": name, "name": name.title()} | more


def v2_tweet(number, author, text, **more):
    links = [
        {"type": kind, "id": tweet_id(more.pop(kind))} for kind in ("retweeted", "quoted", "replied_to") if kind in more
    ]
    tweet = {"id": tweet_id(number), "author_id": IDS[author], "text": text, "created_at": ISO_TIME}
    return tweet | ({"referenced_tweets": links} if links else {}) | more


def twarc(endpoint="tweets/search/recent", at="2024-03-07T00:00:00+00:00"):
    return {"__twarc": {"url": f"https://api.twitter.com/2/{endpoint}?max_results=100", "retrieved_at": at}}


def v2_page(data, users=(), tweets=(), **more):
    return {"data": data, "includes": {"users": list(users), "tweets": list(tweets)}} | twarc() | more


def actor_url(name, host="town.example"):
    return f"https://{host}/users/{name}"


def actor():
    return {"id": actor_url("Ada"), "type": "Person", "preferredUsername": "Ada", "name": "Ada", "summary": None}


def activity(number, content, to=(PUBLIC,), cc=(), **more):
    audience = {"to": list(to), "cc": list(cc), "published": ISO_TIME}
    note = {"id": f"{actor_url('Ada')}/statuses/{number}", "type": "Note", "content": content, "summary": None}
    note |= {"inReplyTo": None, "contentMap": None, "tag": None}
    return {"type": "Create", "actor": actor_url("Ada"), "object": note | audience | more} | audience


def collection(items):
    """With the wrong total and the repeated key that real ones have."""
    body = json.dumps({"@context": "b", "type": "OrderedCollection", "totalItems": 1, "orderedItems": items})
    return '{"@context": "a", ' + body[1:]


def account(acct, **more):
    name, _, host = acct.partition("@")
    url = f"https://{host or 'town.example'}/@{name}"
    return {"id": "7", "username": name, "acct": acct, "url": url, "display_name": name, "note": "<p>Hi</p>"} | more


def status(id, acct, content, **more):
    name, _, host = acct.partition("@")
    uri = f"{actor_url(name, host or 'town.example')}/statuses/{id}"
    fields = {"id": id, "uri": uri, "account": account(acct), "content": content, "visibility": "public"}
    return fields | {"created_at": ISO_TIME, "reblog": None, "mentions": [], "tags": []} | more


def did(name):
    return f"did:plc:{name}"


def post_uri(name, key):
    return f"at://{did(name)}/app.bsky.feed.post/{key}"


def event(second, name, kind, body):
    return {"did": did(name), "time_us": (1_709_717_400 + second) * 10**6, "kind": kind, kind: body}


def commit(second, name, collection, key, operation="create", **record):
    body = {"operation": operation, "collection": f"app.bsky.{collection}", "rkey": key}
    return event(second, name, "commit", body | ({"record": {"createdAt": ISO_TIME} | record} if record else {}))


def profile_view(name, **more):
    return {"did": did(name), "handle": f"{name}.sky.example", "displayName": name.title()} | more


def post_view(name, key, text, **more):
    record = {"$type": "app.bsky.feed.post", "text": text, "createdAt": ISO_TIME}
    return {"uri": post_uri(name, key), "author": profile_view(name), "record": record, "indexedAt": ISO_TIME} | more
