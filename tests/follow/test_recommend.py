import json
import re

import pytest

from graphrec.errors import InputError, NotReadyError, UnknownUserError
from graphrec.jobs import snapshot
from tests.follow.towns import follows, ids, town


@pytest.fixture(params=["read whole", "patched"])
def refreshed(request, graph, monkeypatch):
    """The town, which live scoring treats as a small graph and as a large one."""
    if request.param == "patched":
        monkeypatch.setattr(snapshot, "_SMALL", 0)
    graph.load(**town())
    graph.refresh()
    return graph


@pytest.mark.parametrize("user", ["u001", "u100", "u250"])
def test_live_equals_the_batch(seeded, user):
    stored, live = seeded.recommend(user), seeded.recommend(user, live=True)
    assert [row.weight for row in live] == pytest.approx([row.weight for row in stored], abs=0.0011)
    assert set(ids(live)[:9]) <= set(ids(stored))


def test_live_sees_what_changed_since_the_refresh(refreshed, cypher):
    first, second, third = ids(refreshed.recommend("a001", live=True))[:3]
    refreshed.load(follows=follows(f"a001 {first}", "new a101", "new a102", "new a103"))
    refreshed.dismiss("a001", second)
    cypher("MATCH (u:User {id: $id}) SET u.discoverable = false", id=third)
    found = ids(refreshed.recommend("a001", live=True))
    assert len(found) == 10
    assert not {first, second, third} & set(found)

    newcomer = refreshed.recommend("new")
    assert sum(account >= "a100" for account in ids(newcomer)) >= 8
    live = [row.weight for row in newcomer]
    refreshed.refresh(changed=True)
    assert [row.weight for row in refreshed.recommend("new")] == pytest.approx(live, abs=0.03)


def test_an_account_without_follows_gets_those_who_write_alike_or_else_popular_ones(refreshed):
    refreshed.recommend("a001", live=True)
    refreshed.load(users=[{"id": "mute"}], posts=[{"id": "x", "author": "writer", "text": "g2w0 g2w1 g2w2 g2w3"}])
    by_text, popular = refreshed.recommend("writer", 5), refreshed.recommend("mute", 5)
    assert all("a040" <= account < "a060" for account in ids(by_text))
    assert [row.reasons[0].split(":")[0] for row in popular] == ["Popular"] * 5
    assert "No follows of writer" in by_text.notes[0]


def test_reasons_are_true(seeded, seeded_cypher):
    def followees(user):
        return {str(account) for account in seeded.neighborhood(user)}

    def hashtags(user):
        query = "MATCH (:User {id: $id})-[:POSTED|RETWEETED]->()-[:TAGGED]->(h) RETURN '#' + h.name AS tag"
        return {row["tag"] for row in seeded_cypher(query, id=user)}

    checked = set()
    for user in ("u001", "u120"):
        own = followees(user)
        for row in seeded.recommend(user):
            via = {name for name in own if str(row.user) in followees(name)}
            for reason in row.reasons:
                if reason == "Follows you":
                    assert user in {account.id for account in seeded.neighborhood(row.user)}
                elif reason.endswith("you follow") and reason.startswith("Followed by"):
                    names, more = re.findall(r"@\w+", reason), re.findall(r"(\d+) more", reason)
                    assert set(names) <= via
                    assert len(names) + sum(map(int, more)) == len(via)
                elif reason.startswith("Similar"):
                    assert f"follows {len(own & followees(row.user))} of" in reason
                elif reason.startswith("You both use"):
                    assert set(re.findall(r"#\w+", reason)) <= hashtags(user) & hashtags(row.user.id)
                else:
                    continue
                checked.add(reason.split()[0])
    assert checked == {"Follows", "Followed", "Similar", "You"}


@pytest.mark.parametrize("fans", [3, 200])
def test_those_who_lead_to_a_suggestion_are_found_from_either_end(graph, fans):
    graph.load(
        follows=follows("me ann", "me bob", "me cy", "ann star", "bob star", *(f"f{n} star" for n in range(fans)))
    )
    (star,) = graph.recommend("me", method="fof", candidates=["star"])
    assert star.reasons[0] == "Followed by ann and bob, whom you follow"


def test_each_interaction_is_told_with_its_kind_and_direction(graph):
    others = ["ann", "bob", "cy", "dee", "eve"]
    graph.load(
        follows=follows("me friend", *(f"fan {other}" for other in others)),
        posts=[
            *({"id": f"by-{other}", "author": other, "text": "hello"} for other in others),
            {"id": "answer", "author": "me", "text": "yes", "reply_to": "by-ann"},
            {"id": "remark", "author": "me", "text": "look", "quote_of": "by-bob", "mention_ids": "cy"},
            {"id": "retort", "author": "eve", "text": "no", "reply_to": "remark"},
        ],
        interactions=[
            {"source": "me", "target": "dee", "kind": "retweet"},
            {"source": "dee", "target": "me", "kind": "mention"},
        ],
    )
    assert {row.user.id: row.reasons for row in graph.recommend("me", method="fof", candidates=others)} == {
        "ann": ("You have replied to them",),
        "bob": ("You have quoted them",),
        "cy": ("You have mentioned them",),
        "dee": ("You have retweeted them", "They have mentioned you"),
        "eve": ("They have replied to you",),
    }


def test_fuzzy_lists_name_the_rule_that_fired(graph):
    graph.load(**town())
    graph.refresh("fuzzy")
    stored, live = graph.recommend("a001"), graph.recommend("a001", live=True)
    assert all(row.reasons[-1].startswith("Fuzzy rule: ") for row in stored)
    assert stored == live


def test_algorithm_1_takes_candidates_and_a_threshold(seeded):
    among = ["u002", "u003", "u018", "u200", "u300"]  # u001 follows u018
    everyone = seeded.recommend("u001", method="fuzzy", candidates=among)
    assert {"u200", "u300"} <= set(ids(everyone)) <= set(among) - {"u018"}
    cut = everyone[0].weight - 0.001
    assert ids(seeded.recommend("u001", method="fuzzy", candidates=among, threshold=cut)) == [
        row.user.id for row in everyone if row.weight >= cut
    ]


def test_k_bounds_the_list_and_a_longer_one_is_explained(seeded):
    assert ids(seeded.recommend("@NEWTON", 3)) == ids(seeded.recommend("u001"))[:3]
    assert "--live" in seeded.recommend("u001", 25).notes[0]
    assert len(seeded.recommend("u001", 25, live=True)) == 25
    with pytest.raises(InputError, match="k must be"):
        seeded.recommend("u001", 0)


def test_a_mistyped_handle_gets_a_guess(seeded):
    with pytest.raises(UnknownUserError, match="Did you mean @newton"):
        seeded.recommend("@nweton")


def test_before_any_refresh_only_live_scoring_works(graph):
    graph.load(follows=follows("a b", "b c"))
    with pytest.raises(NotReadyError, match="graphrec refresh"):
        graph.recommend("a")
    assert ids(graph.recommend("a", live=True)) == ["c"]


def test_one_persons_data_gives_those_they_mention_and_their_followers(graph):
    graph.load(
        users=[{"id": "me"}, {"id": "fan"}, {"id": "star", "handle": "star"}],
        follows=follows(*(f"me f{i}" for i in range(300)), "fan me"),
        posts=[{"id": "1", "author": "me", "text": "thanks @star and @unknown"}],
    )
    graph.refresh()
    found = graph.recommend("me")
    assert {row.user.id: row.reasons for row in found} == {
        "star": ("You have mentioned them",),
        "fan": ("Follows you",),
        "@unknown": ("You have mentioned them",),
    }
    assert ids(found)[-1] == "@unknown"
    assert "follow lists" in found.notes[0]


def test_explain_gives_the_place_or_the_weight_that_was_too_low(seeded):
    second = seeded.recommend("u001")[1]
    found = seeded.explain("u001", second.user)
    assert (found.suggested, found.rank, found.weight, found.reasons) == (True, 2, second.weight, second.reasons)
    distant = seeded.explain("u001", "u200")
    assert not distant.suggested
    assert "does not beat" in distant.why_not[0]


def test_the_command_prints_json_best_first(seeded_cli, seeded):
    rows = json.loads(seeded_cli("recommend", "@newton", "-k", 4, "--json").stdout)
    assert [(row["user"]["id"], row["weight"]) for row in rows] == [
        (row.user.id, row.weight) for row in seeded.recommend("u001", 4)
    ]


def test_hostile_handles_and_tweets_stay_text(graph, cli, cypher):
    handle, other = "x'}) DETACH DELETE u //`\"", "a:b AND *~\x1b[2J[bold]"
    graph.load(
        users=[{"id": "1", "handle": handle}, {"id": "2", "handle": other}, {"id": "3", "name": "\x1b]0;title\x07"}],
        follows=follows("1 2", "2 3"),
    )
    graph.refresh()
    shown = cli("recommend", f"@{handle}").stdout + cli("explain", "1", "3").stdout
    assert "\x1b" not in shown
    assert r"\x1b[2J[bold]" in shown
    assert cypher("MATCH (u:User) RETURN count(u) AS n") == [{"n": 3}]
