"""The one-account queries and the bulk read give the same neighbourhoods."""

import pytest

from graphrec.errors import InputError
from graphrec.store import network as bulk


@pytest.fixture(scope="module")
def network(seeded):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "_PAGE", 1500)
        return bulk.read_network(seeded._db)


def texts(network, rows):
    posts = network.posts.filter(network.posts["account"].is_in(list(rows)))
    return sorted(zip(network.ids.gather(posts["account"]), posts["text"], strict=True))


@pytest.mark.parametrize("user", ["u001", "u077", "u150", "u312"])
def test_both_ways_agree(seeded, network, user):
    (row,) = network.rows([user])
    followees = network.links[[row]].indices
    assert [account.id for account in seeded.neighborhood(user)] == network.ids.gather(followees).to_list()
    for kind, rows in {"comments": [row], "extended": followees}.items():
        assert sorted((tweet.account, tweet.text) for tweet in seeded.neighborhood(user, kind)) == texts(network, rows)
    paths = (network.links[[row]] @ network.links).toarray()[0]
    paths[[row, *followees]] = 0
    assert {found.user.id: found.via for found in seeded.neighborhood(user, "fof")} == {
        network.ids[int(v)]: paths[v] for v in paths.nonzero()[0]
    }


def test_an_unknown_kind_lists_the_known(seeded):
    with pytest.raises(InputError, match="followees, comments, extended, fof"):
        seeded.neighborhood("u001", "cousins")
