import json
import shutil

import pytest

from graphrec.errors import InputError
from tests.formats.exports import ISO_TIME, TWITTER_TIME, tweet_id, v1_tweet, x_archive, x_file, x_tweet


@pytest.mark.parametrize(("folder", "tweets"), [("data/", "tweets.js"), ("data/", "tweet.js"), ("", "tweet.js")])
def test_every_layout_gives_the_owners_follows_and_tweets(load, stored, folder, tweets):
    files = x_archive([x_tweet(1, "a = b &amp;amp; c &lt;3 #Maths")], ["12", "13"], ["13", "14"], folder)
    files[folder + tweets] = files.pop(f"{folder}tweets.js")
    load(files)
    assert stored.pairs("FOLLOWS") == [("11", "12"), ("11", "13"), ("13", "11"), ("14", "11")]
    assert stored.texts == {tweet_id(1): "a = b &amp; c <3 #Maths"}
    assert stored.pairs("POSTED") == [("11", tweet_id(1))]
    assert stored.values("User", "handle") == {"11": "ada"}


def test_a_zip_gives_all_parts_and_nothing_private(graph, write, stored):
    private = ["direct-messages", "ip-audit", "phone-number", "contact", "deleted-tweets", "twitter-circle-tweet"]
    files = x_archive([x_tweet(1, "one")]) | {
        f"data/{name}.js": x_file(name, "tweet", [x_tweet(9, "secret")])
        for name in [*private, "tweet-headers", "tweetdeck"]
    }
    files["data/tweets-part1.js"] = x_file("tweets", None, [x_tweet(2, "two")], part=1)
    files["data/block.js"] = x_file("block", "blocking", [{"accountId": "14"}])
    files["data/mute.js"] = x_file("mute", "muting", [{"accountId": "15"}])
    files["data/like.js"] = x_file("like", "like", [{"tweetId": "70"}, {"tweetId": "71", "fullText": "secret"}])
    files["Your archive.html"] = "<html>secret</html>"
    folder = write(files)
    graph.load(shutil.make_archive(str(folder), "zip", folder))
    assert stored.texts == {tweet_id(1): "one", tweet_id(2): "two"}
    assert stored.pairs("LIKED") == [("11", "70"), ("11", "71")]
    assert (stored.pairs("BLOCKS"), stored.pairs("MUTES")) == ([("11", "14")], [("11", "15")])
    assert "secret" not in stored.everything


def test_a_retweet_is_its_authors_post_and_a_vanished_account_a_stub(load, stored):
    load(x_archive([x_tweet(1, "RT @bo: tea with @cy", ["bo", "cy"]), x_tweet(2, "hello @gone", ["gone"])]))
    assert stored.pairs("RETWEETED") == [("11", tweet_id(1))]
    assert stored.pairs("POSTED") == [("11", tweet_id(2)), ("12", tweet_id(1))]
    assert stored.texts[tweet_id(1)] == "tea with @cy"
    assert stored.pairs("MENTIONS") == [(tweet_id(1), "13"), (tweet_id(2), "@gone")]


def test_a_long_post_gets_the_note_with_its_time_and_start(load, stored):
    start = "Kites & gliders " * 6
    notes = [
        {"noteTweetId": "5", "createdAt": time, "core": {"text": text, "mentions": [{"screenName": "cy"}]}}
        for time, text in [("2023-01-01T00:00:00.000Z", start + "old"), (ISO_TIME, "Other"), (ISO_TIME, start + "@cy")]
    ]
    cut = x_tweet(1, f"@bo {start.replace('&', '&amp;')}… https://t.co/x", ["bo"])
    load(x_archive([cut, x_tweet(2, "Short")]) | {"data/note-tweet.js": x_file("note_tweet", "noteTweet", notes)})
    assert stored.texts == {tweet_id(1): start + "@cy", tweet_id(2): "Short"}
    assert stored.pairs("MENTIONS") == [(tweet_id(1), "12"), (tweet_id(1), "@cy")]


def test_an_edited_tweet_is_one_post(load, stored):
    history = {"editTweetIds": [tweet_id(1), tweet_id(2)]}
    after = x_tweet(2, "right", edit_info={"edit": {"initialTweetId": tweet_id(1), "editControlInitial": history}})
    load(x_archive([after, x_tweet(1, "wrnog", edit_info={"initial": history})]))
    assert stored.texts == {tweet_id(1): "right"}


def test_a_later_archive_removes_what_was_deleted(load, stored):
    load(x_archive([x_tweet(1, "regret"), x_tweet(2, "keep")]))
    headers = x_file("deleted_tweet_headers", "tweet", [{"tweet_id": tweet_id(1), "deleted_at": TWITTER_TIME}])
    load(x_archive([x_tweet(2, "keep")]) | {"data/deleted-tweet-headers.js": headers})
    assert stored.texts == {tweet_id(2): "keep"}


@pytest.mark.parametrize(("last", "posts"), [("Protect", 0), ("Unprotect", 1)])
def test_a_protected_accounts_tweets_stay_out(load, stored, last, posts):
    changes = [{"protectedAt": ISO_TIME, "action": last}, {"protectedAt": "2020-01-01T00:00:00Z", "action": "Protect"}]
    history = {"data/protected-history.js": x_file("protected_history", "protectedHistory", changes)}
    load(x_archive([x_tweet(1, "hello")], ["12"]) | history)
    assert (len(stored.texts), stored.pairs("FOLLOWS")) == (posts, [("11", "12")])


def test_one_file_of_an_archive_needs_its_owner(load, stored):
    files = {"following.js": x_archive(following=["12"])["data/following.js"]}
    with pytest.raises(InputError, match="--owner"):
        load(files)
    load(files, owner="11")
    assert stored.pairs("FOLLOWS") == [("11", "12")]


def test_the_oldest_archives_hold_a_file_a_month(load, stored):
    month = [v1_tweet(1, "ada", "old", created_at="2013-05-02 10:00:00 +0000")]
    files = {"data/js/tweets/2013_05.js": f"Grailbird.data.tweets_2013_05 = \n{json.dumps(month)}"}
    load(files | {"index.html": "<html></html>"})
    assert stored.pairs("POSTED") == [("11", tweet_id(1))]


def test_a_bad_tweet_is_rejected_alone(load, stored):
    report = load(
        x_archive([x_tweet(1, "one"), {"full_text": "no id"}, x_tweet(3, "three", entities=7), x_tweet(4, "four")])
    )
    assert (report.rejected, sorted(stored.texts.values())) == (2, ["four", "one"])


def test_replacing_one_archive_keeps_anothers_follows(load, stored):
    load({"follows.csv": "follower,followee\n14,15\n"})
    load(x_archive(following=["12", "13"]))
    load(x_archive(following=["12"]), replace=True)
    assert stored.pairs("FOLLOWS") == [("11", "12"), ("14", "15")]
