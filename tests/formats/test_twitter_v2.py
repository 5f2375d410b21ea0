import csv
import io
import json

import pytest

from graphrec.errors import InputError
from tests.formats.exports import ISO_TIME, lines, twarc, tweet_id, v2_page, v2_tweet, v2_user

ORIGINAL = v2_tweet(1, "bo", "tea &amp; cake all day")
RETWEET = v2_tweet(2, "ada", "RT @bo: tea &amp; ca…", retweeted=1, entities={"mentions": [v2_user("bo")]})
USERS = [v2_user("ada"), v2_user("bo")]
FLAT = RETWEET | {"author": USERS[0], "referenced_tweets": [{"type": "retweeted", **ORIGINAL, "author": USERS[1]}]}


@pytest.mark.parametrize(
    "record",
    [v2_page([RETWEET], USERS, [ORIGINAL]), v2_page(RETWEET, USERS, [ORIGINAL]), FLAT],
    ids=["page", "event", "flat"],
)
def test_a_retweet_has_the_originals_whole_text(load, stored, record):
    assert not load({"search.jsonl": lines({"meta": {"result_count": 0}}, record)}).rejected
    assert stored.texts == {tweet_id(1): "tea & cake all day"}
    assert (stored.pairs("POSTED"), stored.pairs("RETWEETED")) == ([("12", tweet_id(1))], [("11", tweet_id(1))])
    assert stored.values("User", "handle") == {"11": "ada", "12": "bo"}


@pytest.mark.parametrize(
    ("problem", "texts"), [("resource-not-found", ["tea & ca…"]), ("not-authorized-for-resource", [])]
)
def test_a_missing_original_leaves_the_cut_text_unless_it_went_private(load, stored, problem, texts):
    error = {"resource_id": tweet_id(1), "type": f"https://api.twitter.com/2/problems/{problem}"}
    load({"search.jsonl": lines(v2_page([RETWEET], USERS, errors=[error]))})
    assert list(stored.texts.values()) == texts


def test_a_long_post_has_its_note(load, stored):
    note = {"text": "long, with @cy", "entities": {"mentions": [v2_user("cy")]}}
    load({"a.jsonl": lines(v2_page([v2_tweet(1, "bo", "lo…", note_tweet=note, replied_to=7, quoted=8)]))})
    assert (stored.texts, stored.pairs("MENTIONS")) == ({tweet_id(1): "long, with @cy"}, [(tweet_id(1), "13")])
    assert stored.pairs("REPLY_TO") + stored.pairs("QUOTES") == [(tweet_id(1), tweet_id(7)), (tweet_id(1), tweet_id(8))]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_the_last_edit_wins_in_any_order_and_deleting_it_deletes_the_post(load, stored, order):
    for number in order:
        history = [tweet_id(1), tweet_id(2)][:number]
        load({"a.jsonl": lines(v2_page([v2_tweet(number, "bo", f"#v{number}", edit_history_tweet_ids=history)]))})
    assert (stored.texts, stored.pairs("TAGGED")) == ({tweet_id(1): "#v2"}, [(tweet_id(1), "v2")])
    load({"b.jsonl": lines({"data": {"delete": {"tweet": {"id": tweet_id(2)}, "event_at": ISO_TIME}}})})
    assert not stored.texts


def test_an_older_page_does_not_undo_a_new_handle(load, stored):
    for year, handle in [(2025, "ada_new"), (2024, "ada")]:
        load(
            {"a.jsonl": lines({"data": [v2_user("ada", username=handle)]} | twarc("users", f"{year}-01-01T00:00:00Z"))}
        )
    assert stored.values("User", "handle") == {"11": "ada_new"}


@pytest.mark.parametrize("flat", [False, True])
def test_the_request_says_whose_list_it_is(load, stored, flat):
    def listed(endpoint, name):
        return (v2_user(name) if flat else {"data": [v2_user(name)]}) | twarc(endpoint)

    endpoints = {"following": "bo", "followers": "cy", "blocking": "di", "muting": "ed"}
    records = [listed(f"users/11/{action}", name) for action, name in endpoints.items()]
    empty = {"meta": {"result_count": 0}} | twarc("users/11/followers")
    load({"following.jsonl": lines(*records, empty, listed("tweets/70/liking_users", "bo"), listed("users", "ed"))})
    assert stored.pairs("FOLLOWS") == [("11", "12"), ("13", "11")]
    assert [stored.pairs(type) for type in ("BLOCKS", "MUTES", "LIKED")] == [
        [("11", "14")],
        [("11", "15")],
        [("12", "70")],
    ]


def test_compliance_events_are_applied_and_a_replay_changes_nothing(load, stored):
    def notice(event, id, **more):
        return {"data": {event: {"user": {"id": id}, "event_at": "2024-04-01T00:00:00Z", **more}}}

    names = ["ada", "bo", "cy", "di"]
    stream = lines(
        v2_page([v2_tweet(number, name, name) for number, name in enumerate(names)], map(v2_user, names)),
        notice("user_delete", "11"),
        notice("user_protect", "12"),
        notice("user_suspend", "13"),
        notice("user_profile_modification", "14", profile_field="profile.description", new_value="Potter"),
        notice("scrub_geo", "14"),
    )
    assert not load({"stream.jsonl": stream}).rejected
    assert (stored.accounts, sorted(stored.texts.values())) == ({"12", "13", "14"}, ["cy", "di"])
    assert (stored.values("User", "discoverable"), stored.values("User", "bio")) == ({"13": False}, {"14": "Potter"})
    before = stored.everything
    load({"stream.jsonl": stream})
    assert stored.everything == before


def test_protected_tweets_and_messages_stay_out(load, stored):
    message = {"id": "5", "event_type": "MessageCreate", "text": "secret", "sender_id": "11"}
    page = v2_page([v2_tweet(1, "bo", "secret"), v2_tweet(2, "ada", "open")], [v2_user("bo", protected=True)])
    assert not load({"a.jsonl": lines({"data": [message]}, page)}).rejected
    assert stored.texts == {tweet_id(2): "open"}


def test_a_broken_line_is_rejected_alone(load, stored):
    events = [json.dumps(v2_page(v2_tweet(number, "bo", "hi"))) for number in range(3)]
    assert load({"stream.jsonl": lines(events[0], events[1][:40], events[2])}).rejected == 1
    assert set(stored.texts) == {tweet_id(0), tweet_id(2)}


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ({"data": [{"start": ISO_TIME, "tweet_count": 3}]} | twarc("tweets/counts/recent"), "counts of tweets"),
        ({"id": "70", "action": "delete", "reason": "protected"}, "compliance job"),
    ],
)
def test_what_holds_no_tweets_is_refused(load, stored, record, reason):
    with pytest.raises(InputError, match=rf"other\.jsonl.*{reason}"):
        load({"other.jsonl": lines(record)})
    assert not stored.everything


def test_another_apis_data_list_is_left_to_the_plain_tables(load, stored):
    load({"posts.json": {"data": [{"id": "p1", "author": "ada", "text": "a &amp; b"}]}})
    assert stored.texts == {"p1": "a &amp; b"}


def table(*rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, sorted({title for row in rows for title in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def row(number, text, **more):
    author = {"author_id": "11", "author.id": "11", "author.username": "ada"}
    return {"id": tweet_id(number), "text": text, "created_at": ISO_TIME, **author, **more}


def test_twarc_csv_tells_retweets_by_column_and_undoes_its_escapes(load, stored):
    retweet = {"referenced_tweets.retweeted.id": tweet_id(1), "retweeted_user_id": "12", "retweeted_username": "bo"}
    lists = {"entities.mentions": '["@cy"]', "entities.hashtags": '["#Tea"]'}
    hidden = {"author_id": "14", "author.id": "14", "author.username": "di", "author.protected": " TRUE"}
    load(
        {
            "tweets.csv": table(
                row(2, r"one\ntwo", **retweet), row(3, "@cy &amp; #Tea", **lists), row(4, "secret", **hidden)
            )
        }
    )
    assert stored.texts == {tweet_id(1): "one\ntwo", tweet_id(3): "@cy & #Tea"}
    assert stored.pairs("POSTED") == [("11", tweet_id(3)), ("12", tweet_id(1))]
    assert (stored.pairs("RETWEETED"), stored.pairs("MENTIONS")) == ([("11", tweet_id(1))], [(tweet_id(3), "@cy")])


def test_early_twarc_csv_keeps_the_apis_objects_in_cells(load, stored):
    cells = {"referenced_tweets": json.dumps(RETWEET["referenced_tweets"]), "entities.mentions": json.dumps(USERS[1:])}
    load({"tweets.csv": table(row(2, "RT @bo: tea", **cells))})
    assert (stored.pairs("POSTED"), stored.pairs("RETWEETED")) == ([("12", tweet_id(1))], [("11", tweet_id(1))])


def test_twarc_csv_of_a_follow_list_gives_follows(load, stored):
    load({"users.csv": table(v2_user("bo") | {"__twarc.url": twarc("users/11/followers")["__twarc"]["url"]})})
    assert stored.pairs("FOLLOWS") == [("12", "11")]


def test_an_id_that_a_spreadsheet_rounded_is_refused(load, stored):
    report = load({"tweets.csv": table(row(1, "kept"), row(2, "lost", id="1.76531E+18"))})
    assert (report.rejected, list(stored.texts.values())) == (1, ["kept"])
