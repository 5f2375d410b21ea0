import gzip

import pytest

from graphrec.errors import InputError
from tests.formats.exports import lines, tweet_id, v1_tweet, v1_user

LONG = v1_tweet(
    1,
    "bo",
    "tea and… https://t.co/x",
    truncated=True,
    extended_tweet={
        "full_text": "tea and cake &amp; @cy #Baking",
        "entities": {"user_mentions": [v1_user("cy")], "hashtags": [{"text": "Baking"}]},
    },
)
RETWEET = v1_tweet(2, "ada", "RT @bo: tea an…", ["bo"], retweeted_status=LONG)
QUOTE = v1_tweet(3, "di", "cut", full_text="so true", quoted_status=LONG, quoted_status_id_str=tweet_id(1))
del QUOTE["id"]
STREAM = lines({"limit": {"track": 3}}, RETWEET, "", QUOTE, RETWEET)


@pytest.mark.parametrize(
    "files",
    [
        {"array.json": [RETWEET, QUOTE]},
        {"search.json": {"statuses": [RETWEET, QUOTE], "search_metadata": {}}},
        {"stream.jsonl": STREAM},
        {"stream.json.gz": gzip.compress(STREAM.encode())},
        {"powershell.txt": STREAM.replace("\n", "\r\n").encode("utf-16")},
    ],
    ids=lambda files: next(iter(files)),
)
def test_text_ids_and_entities_come_from_the_right_level(load, stored, files):
    assert not load(files).rejected
    assert stored.texts == {tweet_id(1): "tea and cake & @cy #Baking", tweet_id(3): "so true"}
    assert stored.pairs("RETWEETED") == [("11", tweet_id(1))]
    assert stored.pairs("QUOTES") == [(tweet_id(3), tweet_id(1))]
    assert stored.pairs("MENTIONS") == [(tweet_id(1), "13")]
    assert stored.pairs("TAGGED") == [(tweet_id(1), "baking")]


def test_a_cut_copy_does_not_replace_the_whole_text(load, stored):
    load({"a.jsonl": lines(LONG)})
    load({"b.jsonl": lines(v1_tweet(1, "bo", "tea and…", truncated=True))})
    assert stored.texts == {tweet_id(1): "tea and cake & @cy #Baking"}


def test_notices_delete_tweets_retweets_and_accounts(load, stored):
    tweets = {"a.jsonl": lines(RETWEET, QUOTE, v1_tweet(4, "ed", "bye"))}
    notices = [{"delete": {"status": {"id_str": tweet_id(number), "user_id_str": "1"}}} for number in (2, 3, 99)]
    load(tweets)
    load({"b.jsonl": lines(*notices, {"user_delete": {"id": 15}}, {"scrub_geo": {"user_id": 12}})})
    assert (list(stored.texts), stored.pairs("RETWEETED")) == ([tweet_id(1)], [])
    assert "15" not in stored.accounts
    before = stored.everything
    load(tweets)
    assert stored.everything == before


def test_protected_tweets_messages_and_contacts_stay_out(load, stored):
    hidden = v1_tweet(5, "cy", "secret", user=v1_user("cy", protected=True))
    author = v1_user("ada", description="Write to secret@mail.example or +44 20 7946 0000", email="secret@mail.example")
    records = [
        {"direct_message": {"id_str": "1", "text": "secret", "sender": v1_user("bo")}},
        hidden,
        v1_tweet(6, "ada", "look", quoted_status=hidden, user=author),
        v1_tweet(7, "bo", "RT @cy: secret", retweeted_status=hidden),
    ]
    assert not load({"home.jsonl": lines(*records)}).rejected
    assert stored.texts == {tweet_id(6): "look"}
    assert "secret" not in stored.everything
    assert "7946" not in stored.everything


def test_users_are_a_list_only_when_the_name_or_the_owner_says_so(load, stored):
    users = [v1_user("bo", description="Baker"), v1_user("cy")]
    load({"users.json": users}, owner="11")
    assert (stored.values("User", "bio"), stored.pairs("FOLLOWS")) == ({"12": "Baker"}, [])
    with pytest.raises(InputError, match="--owner"):
        load({"followers.json": {"users": users, "next_cursor": 0}})
    load({"followers.json": {"users": users, "next_cursor": 0}}, owner="11")
    load({"friends_ids.json": {"ids": [14, int(tweet_id(1))], "next_cursor": 0}}, owner="11")
    assert stored.pairs("FOLLOWS") == [("11", "14"), ("11", tweet_id(1)), ("12", "11"), ("13", "11")]
