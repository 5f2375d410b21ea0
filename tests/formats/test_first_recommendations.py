"""From an export as it comes to a first list."""

from tests.formats.exports import lines, v2_page, v2_tweet, v2_user, x_archive, x_tweet


def test_one_archive_gives_contacts_and_followers_and_says_what_is_missing(load, graph):
    tweets = [x_tweet(1, "RT @cy: kites", ["cy"]), x_tweet(2, "@di @bo hello", ["di", "bo"])]
    load(x_archive(tweets, following=["12"], followers=["12", "15"]))
    graph.refresh()
    found = graph.recommend("@ada")
    reasons = {row.user.id: " ".join(map(str, row.reasons)).lower() for row in found}
    assert set(reasons) == {"13", "14", "15"}
    assert ("retweeted" in reasons["13"], "mentioned" in reasons["14"], "follows you" in reasons["15"]) == (True,) * 3
    assert any("follow lists" in note for note in found.notes)


def test_a_search_without_follows_gives_whom_like_minds_retweet(load, graph):
    originals = [v2_tweet(1, "cy", "#kites"), v2_tweet(2, "di", "#gliders"), v2_tweet(3, "ed", "#soup")]
    retweets = [
        v2_tweet(4 + n, name, "RT", retweeted=of) for n, (name, of) in enumerate([("ada", 1), ("bo", 1), ("bo", 2)])
    ]
    load({"search.jsonl": lines(v2_page(retweets, map(v2_user, ["ada", "bo", "cy", "di", "ed"]), originals))})
    graph.refresh()
    handles = [row.user.handle for row in graph.recommend("@ada")]
    assert set(handles[:2]) == {"bo", "di"}
