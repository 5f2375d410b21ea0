"""Which posts vote, and for what."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.products import votes
from graphrec.products.ballots import Datum, borrow, cast_ballots
from graphrec.products.catalogue import Item
from graphrec.products.everyday import language_of
from graphrec.products.ranking import classranks
from graphrec.products.words import split, stem
from tests.products.conftest import NEED, POLITICS, ballot_of, picked, voted, voting_on

HEADPHONES, LAPTOPS, DRONES = "Audio > Headphones", "Computers > Laptops", "Photography > Drones"


def test_one_need_outvotes_fifty_political_posts(voting):
    assert len(voted(voting, *POLITICS)) <= 5
    assert not ballot_of(voting, *POLITICS).votes
    ranks = classranks(ballot_of(voting, *POLITICS[:25], NEED, *POLITICS[25:]).votes)
    assert {voting.level.paths[category]: rank for category, rank in ranks.items()} == {HEADPHONES: 1}


def test_posts_that_only_sound_like_products_do_not_outweigh_a_need(voting):
    figures = ["The Senate is playing a game with the budget while the border stays open."] * 5
    assert voted(voting, *figures)
    assert voting.level.paths[next(iter(classranks(ballot_of(voting, *figures, NEED).votes)))] == HEADPHONES


def test_descriptions_vote_for_their_own_category(voting, items):
    cast = voting.poll([item.description for item in items]).votes
    right = [vote for vote in cast if items[vote.post].category.startswith(voting.level.paths[vote.category])]
    assert len(right) >= 0.95 * len(items)


@pytest.mark.parametrize(
    "post",
    [
        "I hate headphones",
        "I don't need headphones",
        "I don’t really want any more headphones.",
        "Never buying headphones again",
        "I will never ever buy noise cancelling headphones",
        "I would never own headphones",
        "Headphones are a waste of money",
        "Noise cancelling headphones are so overrated",
        "Headphones? No thanks.",
        "Not interested in headphones",
        "not a big fan of headphones",
        "I can't stand headphones. Noise cancelling gives me a headache",
        "Please stop showing me headphones",
        "Headphones suck",
        "The last thing I need is headphones",
        "I have no use for headphones",
        "Headphones, I hate them",
        "I do not like wearing headphones",
        "Don't buy these headphones",
    ],
)
def test_a_rejection_casts_no_vote(voting, post):
    poll = voting.poll([post])
    assert not poll.votes
    assert [voting.level.paths[category] for category in poll.rejections.values()] == [HEADPHONES]


@pytest.mark.parametrize(
    "post",
    [
        NEED,
        "I hate my headphones, they keep cutting out",
        "These headphones are terrible",
        "My headphones suck",
        "My headphones don't work any more",
        "I can't live without headphones",
        "I don't have any headphones",
        "Can't get enough of my headphones",
        "I can't wait to buy headphones",
        "I hate it when my headphones die",
        "I hate that my headphones broke",
        "I don't want wired headphones, I need wireless ones",
        "I hate Mondays but I love headphones",
        "I hate commuting without headphones",
        "I don't want to lose my headphones",
        "I can't use my headphones, the cable snapped",
        "Can't stand the noise on the train, need headphones",
        "#NoiseCancelling #headphones",
    ],
)
def test_a_complaint_or_wish_votes(voting, post):
    assert voted(voting, post) == [HEADPHONES]


@pytest.mark.parametrize(
    "post",
    [
        "I don't want a drone, I need a laptop",
        "I need a laptop, not a drone",
        "Get a laptop instead of a drone",
        "Drones are overrated. A laptop, on the other hand!",
    ],
)
def test_a_post_votes_for_what_it_does_not_reject(voting, post):
    assert voted(voting, post) == [LAPTOPS]


def test_a_stated_need_weighs_more_than_a_mention(voting):
    mention, need = voting.poll(["Saw a drone", "I need a drone"]).votes
    assert need.weight > 3 * mention.weight


def test_a_liked_page_is_not_drowned_by_many_posts(voting):
    posts = [Datum("post", None, text) for text in POLITICS * 20]
    as_page, as_post = cast_ballots(voting, [[*posts, Datum(kind, None, "Drone club")] for kind in ("page", "post")])
    assert [datum.text for datum in as_page.data] == ["Drone club"]
    assert "Drone club" not in [datum.text for datum in as_post.data]


def test_ties_lend_by_friendship_and_not_by_how_much_they_post(voting):
    ties = [
        ("chatty", 0.2, ballot_of(voting, *["I need a laptop"] * 9)),
        ("close", 0.6, ballot_of(voting, NEED)),
        ("liker", 0.9, ballot_of(voting, "I need a telescope", kind="like")),
        ("pilot", 0.9, ballot_of(voting, "I need a drone")),
    ]
    ballot = borrow(ballot_of(voting, "I hate drones"), ties)
    ranks = {voting.level.paths[category]: rank for category, rank in classranks(ballot.votes).items()}
    assert ranks == pytest.approx({HEADPHONES: 0.75, LAPTOPS: 0.25})
    assert {datum.lender for datum in ballot.data} == {"chatty", "close"}


WORDS = st.sampled_from([*NEED.split(), "hate", "drone", "not", "a", "laptop", ".", "#Tripod", "@x", "İ", "猫", "\0"])
POSTS = st.lists(st.lists(WORDS, max_size=8).map(" ".join) | st.text(max_size=20), max_size=6)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(POSTS)
def test_a_post_votes_alone_as_it_does_in_a_batch(voting, posts):
    together = [(vote.post, vote.category, pytest.approx(vote.weight)) for vote in voting.poll(posts).votes]
    alone = [(at, vote.category, vote.weight) for at, post in enumerate(posts) for vote in voting.poll([post]).votes]
    assert alone == together


def test_blocks_of_posts_keep_their_positions(voting, monkeypatch):
    monkeypatch.setattr(votes, "_BLOCK", 2 * len(voting.catalogue.paths))
    poll = voting.poll(["", "hello", NEED, "I hate drones", "I need a laptop"])
    assert [vote.post for vote in poll.votes] == [2, 4]
    assert list(poll.rejections) == [3]


def test_links_mentions_and_markup_are_no_words():
    text = "<b>Two TVs</b> &amp; #StandMixer @camera https://example.com/drone"
    assert [stem(word, "en") for word in split(text)] == ["two", "tv", "standmix", "stand", "mixer"]


def test_a_catalogue_in_another_language_is_stemmed_and_weighed_in_it():
    items = [
        Item("1", "Auriculares", "Auriculares para escuchar la música con una batería que dura todo el día", "Audio"),
        Item("2", "Sartén de hierro", "Una sartén para la cocina con el mango de madera", "Cocina"),
        Item("3", "Bicicleta", "Una bicicleta para los caminos de la montaña y para el trabajo", "Deporte"),
    ]
    assert language_of([item.text for item in items]) == "es"
    voting = voting_on(items)
    assert picked(voting, "Me encantan las bicicletas") == ["3"]
    assert not picked(voting, "El gobierno dice que hoy es un buen día para hablar del trabajo")
