import json
import shutil

import pytest

from graphrec.errors import InputError
from tests.formats.exports import ISO_TIME, PUBLIC, account, activity, actor, actor_url, collection, lines, status

ADA = "ada@town.example"
FOLLOWERS = f"{actor_url('Ada')}/followers"


def archive(*activities):
    return {"actor.json": actor(), "outbox.json": collection(list(activities))}


@pytest.mark.parametrize("packing", ["gztar", "zip"])
def test_only_public_and_unlisted_posts_of_an_archive_go_in(graph, write, stored, packing):
    confidant = [{"type": "Mention", "name": "@secret", "href": actor_url("secret")}]
    private_boost = {
        "type": "Announce",
        "actor": actor_url("Ada"),
        "to": [FOLLOWERS],
        "object": "https://secret.example/1",
    }
    files = archive(
        activity(1, '<p>Tea &amp; <a href="#">#<span>Cake</span></a></p><p>later</p>', summary="Food"),
        activity(2, "unlisted", to=[FOLLOWERS], cc=[PUBLIC]),
        activity(3, "secret", to=[FOLLOWERS]),
        activity(4, "secret", to=[actor_url("secret")], tag=confidant),
        private_boost,
    )
    folder = write(files | {"bookmarks.json": collection(["https://secret.example/2"])})
    assert not graph.load(shutil.make_archive(str(folder), packing, folder)).rejected
    assert sorted(stored.texts.values()) == ["Food\nTea & #Cake\nlater", "unlisted"]
    assert [tag for _, tag in stored.pairs("TAGGED")] == ["cake"]
    assert stored.accounts == {ADA}
    assert "secret" not in stored.everything


def test_a_url_in_the_archive_and_an_address_in_the_csv_are_one_account(load, stored):
    boosted, liked = "https://far.example/objects/9", f"{actor_url('Bo')}/statuses/8"
    boost = {"type": "Announce", "actor": actor_url("Ada"), "object": boosted, "published": ISO_TIME, "to": PUBLIC}
    mention = activity(1, "hi", tag=[{"type": "Mention", "name": "@Bo", "href": actor_url("Bo")}])
    files = archive(mention, boost | {"cc": [actor_url("Cy", "far.example"), FOLLOWERS]})
    load(files | {"likes.json": collection([liked, "tag:old.example,2016:noticeId=1"])})
    load(
        {"following_accounts.csv": "Account address,Show boosts\nBO@Town.example,true\ncy@far.example,true\n"},
        owner=ADA,
    )
    assert stored.accounts == {ADA, "bo@town.example", "cy@far.example"}
    assert [target for _, target in stored.pairs("MENTIONS")] == ["bo@town.example"]
    assert {("bo@town.example", liked), ("cy@far.example", boosted)} < set(stored.pairs("POSTED"))
    assert (stored.pairs("RETWEETED"), len(stored.pairs("LIKED"))) == ([(ADA, boosted)], 2)


@pytest.mark.parametrize(
    ("name", "text", "type"),
    [
        (
            "a.csv",
            'Account address,Show boosts,Notify on new posts,Languages\n\nBo@far.example,true,false,"en,fr"\n',
            "FOLLOWS",
        ),
        ("following_accounts.csv", "bo@far.example\n", "FOLLOWS"),
        ("a.csv", "Account address,Hide notifications\nbo@far.example,true\n", "MUTES"),
        ("blocked_accounts.csv", "bo@far.example\n", "BLOCKS"),
        ("blocked_accounts.csv", "bo@far.example,rude\n", "BLOCKS"),
    ],
)
def test_a_csv_list_needs_its_owner(load, stored, name, text, type):
    with pytest.raises(InputError, match="--owner"):
        load({name: text})
    load({name: text}, owner="@Ada@Town.example")
    assert stored.pairs(type) == [(ADA, "bo@far.example")]


def test_statuses_are_keyed_on_their_uri_and_local_accounts_get_their_host(load, stored):
    mention = {"acct": "Bo", "url": "https://town.example/@Bo"}
    first, second = status("1", "Ada", "<p>here</p>", mentions=[mention]), status("1", "cy@far.example", "there")
    load({"town.json": [first, status("2", "Bo", "", reblog=first)], "far.json": [second]})
    assert stored.texts == {first["uri"]: "here", second["uri"]: "there"}
    assert stored.pairs("RETWEETED") == [("bo@town.example", first["uri"])]
    assert stored.pairs("MENTIONS") == [(first["uri"], "bo@town.example")]


def test_a_reply_finds_its_parent_before_or_after_it(load, stored):
    parent = status("1", "Ada", "ask")
    early, late = (status(id, "Bo", "answer", in_reply_to_id="1") for id in "23")
    load({"context.json": {"ancestors": [early, parent], "descendants": [late]}})
    assert stored.pairs("REPLY_TO") == [(early["uri"], parent["uri"]), (late["uri"], parent["uri"])]


def test_private_statuses_stay_out_even_inside_others(load, stored):
    private, direct = (status("1", "Ada", "secret", visibility=visibility) for visibility in ("private", "direct"))
    quote = status("3", "Bo", "see", quote={"state": "accepted", "quoted_status": private})
    load({"home.json": [private, direct, status("2", "Bo", "", reblog=private), quote]})
    assert list(stored.values("Tweet", "id")) == [quote["uri"]]
    assert "secret" not in stored.everything


def test_a_page_of_accounts_is_the_list_that_its_name_says(load, stored):
    page = [account("Bo", discoverable=False), account("cy@far.example", moved=account("cy@new.example"))]
    with pytest.raises(InputError, match="--owner"):
        load({"following.json": page})
    load({"page.json": page[:1], "followers.json": page[1:]}, owner="https://town.example/@Ada")
    assert stored.pairs("FOLLOWS") == [(ADA, "bo@town.example"), ("cy@far.example", ADA)]
    assert stored.values("User", "discoverable") == {"bo@town.example": False, "cy@far.example": False}


def test_a_streams_edits_and_deletes_outlast_a_replay(load, stored):
    def event(name, payload):
        return {"event": name, "payload": payload if name == "delete" else json.dumps(payload)}

    edited = status("1", "Ada", "typo", edited_at="2024-04-01T00:00:00Z", account=account("Ada", note="New"))
    first = {"a.jsonl": lines(event("update", status("1", "Ada", "tpyo")), event("update", status("2", "Ada", "oops")))}
    load(first)
    load({"b.jsonl": lines(event("status.update", edited), event("delete", "2"))})
    load(first)
    assert list(stored.texts.values()) == ["typo"]
    assert stored.values("User", "bio") == {ADA: "New"}
