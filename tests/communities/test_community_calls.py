"""`communities` from Python and the shell."""

import json
from collections import Counter

import pytest

from graphrec.errors import InputError, NotReadyError, UnknownUserError


def test_the_list_holds_every_account_once_largest_first(seeded, seeded_cypher):
    found = seeded.communities()
    accounts = seeded_cypher("MATCH (u:User) WHERE NOT coalesce(u.stub, false) RETURN u.id AS id")
    assert sorted(member for it in found for member in it.members) == sorted(row["id"] for row in accounts)
    assert [it.size for it in found] == sorted((len(it.members) for it in found), reverse=True)
    assert 8 <= len(found) <= 30  # the seed has 8 topics of 3 circles
    assert all(len(it.central) == 3 and {user.id for user in it.central} <= set(it.members) for it in found)
    assert sum("#" in it.label for it in found) > len(found) / 2
    assert seeded.communities(top=2) == found[:2]


def test_a_higher_resolution_gives_more_communities_and_stores_nothing(seeded):
    stored = seeded.communities()
    coarse, fine = (seeded.communities(resolution=resolution) for resolution in (0.01, 50))
    assert len(coarse) < len(stored) < len(fine)
    assert sum(it.size for it in fine) == sum(it.size for it in stored)
    assert all(it.central and {user.id for user in it.central} <= set(it.members) for it in fine)
    assert seeded.communities() == stored


def test_a_saved_resolution_outlasts_refreshes_until_it_is_derived_again(graph, cypher):
    cypher("UNWIND range(0, 23) AS i CREATE (:User {id: toString(i), n: i})")
    cypher("MATCH (u:User), (v:User) WHERE u <> v AND u.n / 12 = v.n / 12 CREATE (u)-[:FOLLOWS]->(v)")
    graph.refresh(method="fof")
    assert [it.size for it in graph.communities()] == [12, 12]
    saved = graph.communities(resolution=100, save=True)
    graph.refresh(method="fof")
    assert graph.communities() == saved
    assert len(saved) == 24
    graph.communities(save=True)
    assert [it.size for it in graph.communities()] == [12, 12]


def test_the_local_community_lies_in_the_accounts_own(seeded):
    local = seeded.communities("@Newton")
    home = {member: it.id for it in seeded.communities() for member in it.members}
    assert local[0].user.id == "u001"
    assert 5 <= len(local) <= 60
    assert Counter(home[member.user.id] for member in local)[home["u001"]] >= 5
    assert 0 < local.conductance < 0.5


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"resolution": 0}, InputError, "above 0"),
        ({"resolution": float("nan")}, InputError, "above 0"),
        ({"top": 0}, InputError, "1 or more"),
        ({"user": "u001", "html": "map.html"}, InputError, "Leave those out"),
        ({"html": "no/such/folder/map.html"}, InputError, "folder that exists"),
        ({"user": "@nobody"}, UnknownUserError, "nobody"),
    ],
)
def test_bad_arguments_are_named(seeded, options, error, words):
    with pytest.raises(error, match=words):
        seeded.communities(**options)


@pytest.mark.parametrize("options", [{}, {"user": "a"}, {"resolution": 1}])
def test_before_a_refresh_the_error_says_to_run_one(graph, cypher, options):
    cypher("CREATE (:User {id: 'a'})")
    with pytest.raises(NotReadyError, match="graphrec refresh"):
        graph.communities(**options)


def test_the_command_prints_what_python_returns(seeded, seeded_cli):
    found = seeded.communities()
    assert [row["members"] for row in json.loads(seeded_cli("communities", "--json").stdout)] == [
        list(it.members) for it in found
    ]
    done = seeded_cli("communities", "-k", "1")
    assert found[0].label in done.stdout
    assert str(found[0].central[0]) in done.stdout
    assert f"of {len(found)} communities" in done.stderr
    assert seeded_cli("communities", "--user", "u001").stdout.splitlines()[1].startswith("@newton")
