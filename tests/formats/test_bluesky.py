import pytest

from tests.formats.exports import ISO_TIME, commit, did, event, lines, post_uri, post_view, profile_view

ADA, BO, CY = map(did, ["ada", "bo", "cy"])
POST = post_uri("bo", "p1")
CREATED = [
    commit(1, "bo", "feed.post", "p1", text="tea &amp; cake", langs=["en"]),
    commit(2, "ada", "graph.follow", "f1", subject=BO),
    commit(3, "ada", "feed.like", "l1", subject={"uri": POST}),
    commit(4, "ada", "feed.repost", "r1", subject={"uri": POST}),
    commit(5, "cy", "graph.block", "b1", subject=ADA),
]
TYPES = ["POSTED", "FOLLOWS", "LIKED", "RETWEETED", "BLOCKS"]


def wrapped(event):
    """The same event in the envelope of 2026."""
    body = event["commit"] if event["kind"] == "commit" else {event["kind"]: event[event["kind"]]}
    kind = {"$type": f"network.bsky.jetstream.subscribeEvents#{event['kind']}"}
    return {"$type": "message", "payload": kind | {"did": event["did"], "time": ISO_TIME} | body}


def undone(event):
    body = {key: value for key, value in event["commit"].items() if key != "record"} | {"operation": "delete"}
    return event | {"commit": body, "time_us": event["time_us"] + 10**8}


@pytest.mark.parametrize("envelope", [dict, wrapped])
def test_each_collection_gives_its_edge_and_others_nothing(load, stored, envelope):
    others = [
        commit(6, "di", "actor.status", "self", status="live"),
        commit(7, "di", "feed.like", "l2", subject={"uri": f"at://{BO}/app.bsky.feed.generator/cats"}),
        commit(8, "di", "graph.follow", "unseen", "delete"),
    ]
    assert not load({"stream.jsonl": lines(*map(envelope, CREATED + others + CREATED))}).rejected
    assert [stored.pairs(type) for type in TYPES] == [
        [(BO, POST)],
        [(ADA, BO)],
        [(ADA, POST)],
        [(ADA, POST)],
        [(CY, ADA)],
    ]
    assert (stored.texts, stored.accounts) == ({POST: "tea &amp; cake"}, {ADA, BO, CY})


@pytest.mark.parametrize("together", [True, False])
def test_deletes_are_applied_and_replays_revive_nothing(load, stored, together):
    parts = [CREATED, list(map(undone, CREATED[1:])), CREATED]
    for events in [[one for part in parts for one in part]] if together else parts:
        load({"stream.jsonl": lines(*events)})
    assert [len(stored.pairs(type)) for type in TYPES] == [1, 0, 0, 0, 0]
    load({"stream.jsonl": lines(undone(CREATED[0]), *CREATED)})
    assert not stored.values("Tweet", "id")


def test_following_again_outlasts_the_replayed_unfollow(load, stored):
    events = [CREATED[1], undone(CREATED[1]), commit(200, "ada", "graph.follow", "f2", subject=BO)]
    for part in (events, events[:2]):
        load({"stream.jsonl": lines(*part)})
        assert stored.pairs("FOLLOWS") == [(ADA, BO)]


def test_handles_profiles_edits_and_accounts_change(load, stored):
    early = [
        *CREATED,
        event(6, "ada", "identity", {"handle": "old.example"}),
        event(7, "bo", "account", {"active": True}),
    ]
    late = [
        event(10, "ada", "identity", {"handle": "new.example"}),
        commit(11, "ada", "actor.profile", "self", "update", displayName="Ada", description="Kites"),
        commit(12, "bo", "feed.post", "p1", "update", text="coffee"),
        event(13, "bo", "identity", {"handle": "handle.invalid"}),
        event(14, "bo", "account", {"active": False, "status": "deactivated"}),
        event(15, "cy", "account", {"active": False, "status": "deleted"}),
    ]
    load({"early.jsonl": lines(*early)})
    load({"late.jsonl": lines(*late)})
    assert (stored.values("User", "handle"), stored.values("User", "bio")) == ({ADA: "new.example"}, {ADA: "Kites"})
    assert (stored.texts, stored.values("User", "discoverable")) == ({POST: "coffee"}, {BO: False})
    assert stored.accounts == {ADA, BO}
    before = stored.everything
    for replayed in (early, late):
        load({"again.jsonl": lines(*replayed)})
        assert stored.everything == before


def test_a_date_that_cannot_be_true_gives_way_to_the_events(load, stored):
    dates = ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "yesterday", None, 5, "2020-02-02T10:00:00.12345678+01:00"]
    posts = [commit(0, "bo", "feed.post", str(key), text="hi", createdAt=date) for key, date in enumerate(dates)]
    assert not load({"stream.jsonl": lines(*posts)}).rejected
    assert sorted(time.year for time in stored.values("Tweet", "created_at").values()) == [2020] + [2024] * 5


def test_facets_replies_and_quotes_link_posts_that_were_not_captured(load, stored):
    parent, quoted = post_uri("ada", "p2"), post_uri("cy", "p3")
    links = {
        "facets": [{"features": [{"did": CY}, {"tag": "Tea"}, {"uri": "https://far.example"}]}],
        "reply": {"parent": {"uri": parent}, "root": {"uri": parent}},
        "embed": {"record": {"record": {"uri": quoted}}, "media": {}},
    }
    load({"stream.jsonl": lines(commit(1, "bo", "feed.post", "p1", text="@cy.sky.example", **links))})
    found = [stored.pairs(type) for type in ("MENTIONS", "TAGGED", "REPLY_TO", "QUOTES")]
    assert found == [[(POST, other)] for other in (CY, "tea", parent, quoted)]
    assert stored.pairs("POSTED") == [(ADA, parent), (BO, POST), (CY, quoted)]


def test_in_a_feed_a_repost_is_anothers_post_and_a_parent_may_be_a_stub(load, stored):
    quoted = post_view("cy", "p3", "quoted")
    quoted["value"] = quoted.pop("record")
    stub = {"uri": post_uri("di", "p4"), "blocked": True, "author": {"did": did("di")}}
    feed = [
        {"post": post_view("bo", "p1", "tea"), "reason": {"by": profile_view("ada"), "indexedAt": ISO_TIME}},
        {"post": post_view("ada", "p2", "yes", embed={"record": quoted}), "reply": {"parent": stub, "root": stub}},
        {"post": post_view("ada", "p5", "pinned"), "reason": {"$type": "app.bsky.feed.defs#reasonPin"}},
    ]
    assert not load({"feed.json": {"feed": feed, "cursor": "x"}}).rejected
    assert sorted(stored.texts.values()) == ["pinned", "quoted", "tea", "yes"]
    assert stored.pairs("RETWEETED") == [(ADA, POST)]
    assert (BO, POST) in stored.pairs("POSTED")


def test_the_python_sdks_field_names_are_read_too(load, stored):
    author = {"did": BO, "handle": "bo.sky.example", "display_name": "Bo", "py_type": "app.bsky.actor.defs#profileView"}
    record = {"text": "tea", "created_at": ISO_TIME, "reply": None, "facets": None, "embed": None}
    load({"feed.json": {"feed": [{"post": {"uri": POST, "author": author, "record": record}, "reason": None}]}})
    assert (stored.values("User", "name"), stored.values("Tweet", "created_at")[POST].year) == ({BO: "Bo"}, 2024)


def test_lists_threads_likes_and_records(load, stored):
    follow = {"uri": f"at://{BO}/app.bsky.graph.follow/f9", "value": {"subject": CY}}
    thread = {"post": post_view("bo", "p1", "ask"), "replies": [{"post": post_view("cy", "p2", "answer")}]}
    pages = {
        "a.json": {"subject": profile_view("ada"), "follows": [profile_view("bo", handle="handle.invalid")]},
        "b.json": {"subject": profile_view("ada"), "followers": [profile_view("cy")]},
        "c.json": {"mutes": [profile_view("cy")]},
        "d.json": {"records": [follow]},
        "e.json": {"thread": thread},
        "f.json": {"uri": POST, "likes": [{"actor": profile_view("ada"), "indexedAt": ISO_TIME}]},
    }
    load(pages, owner=ADA)
    assert stored.pairs("FOLLOWS") == [(ADA, BO), (BO, CY), (CY, ADA)]
    assert (stored.pairs("MUTES"), stored.pairs("LIKED"), len(stored.texts)) == ([(ADA, CY)], [(ADA, POST)], 2)
    assert "handle.invalid" not in stored.everything
