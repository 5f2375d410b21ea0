import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.errors import InputError
from graphrec.follow.fuzzy import Fuzzy
from graphrec.follow.fuzzy_system.fitting import FIXED_RULES
from graphrec.follow.fuzzy_system.inference import SHAPE, UNSET, fired, infer
from graphrec.follow.fuzzy_system.parsing import parse_rules
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import rank
from tests.methods.graphs import GROUP_SIZE, network_of, planted, planted_network

PAPER = {"peaks": np.tile(np.arange(1, 10) / 10, (3, 1)), "rules": np.random.default_rng(0).integers(0, 9, SHAPE)}


def memberships(x):
    """Equation 17, with shoulders."""
    triangles = [max(min((x - peak + 0.1) / 0.1, (peak + 0.1 - x) / 0.1), 0) for peak in np.arange(2, 9) / 10]
    return np.array([np.clip((0.2 - x) / 0.1, 0, 1), *triangles, np.clip((x - 0.8) / 0.1, 0, 1)])


@settings(derandomize=True, deadline=None)
@given(st.floats(0, 1), st.floats(0, 1), st.floats(0.001, 1))
def test_inference_follows_equations_14_and_15_over_all_729_rules(a, b, c):
    strength = np.minimum.reduce(np.meshgrid(*map(memberships, (a, b, c)), indexing="ij"))
    expected = (strength * PAPER["rules"] / 8).sum() / strength.sum()
    assert infer(PAPER, np.array([[a, b, c]]))[0] == pytest.approx(expected, abs=1e-9)


def test_the_strongest_rule_is_put_in_words():
    model = PAPER | {"rules": np.full(SHAPE, 7)}
    assert fired(model, np.array([[0.38, 1, 0.52], [0.9, 0, 0]])) == [
        "IF tweet similarity is Low AND followee similarity is Extremely high "
        "AND followee tweet similarity is Medium THEN friendship is Very high",
        "IF tweet similarity is Extremely high AND followee similarity is Extremely low "
        "AND followee tweet similarity is taken as Very high THEN friendship is Very high",
    ]
    assert fired(model, []) == []


def test_naming_a_rule_loads_no_scorer():
    code = "import sys, graphrec.follow.fuzzy_system.inference; print({'scipy', 'polars', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("follows", "posts", "is_fixed"), [(None, None, False), (None, 0, False), (50, None, True)])
def test_rules_are_monotone_and_fixed_only_for_a_small_graph(follows, posts, is_fixed):
    model = Fuzzy.fit(Profiles(network_of(120, planted()[0][:follows], planted()[1][:posts])))
    rules = model["rules"].astype(int)
    assert all((np.diff(rules, axis=axis) >= 0).all() for axis in range(3))
    assert rules[0, 0, 0] < 4 < rules[8, 8, 8] <= 8
    assert (np.diff(model["peaks"]) > 0).all()
    assert np.array_equal(rules, FIXED_RULES) == is_fixed


def test_the_papers_threshold_applies_only_when_asked_for():
    profiles = Profiles(planted_network())
    method, members = Fuzzy(profiles, Fuzzy.fit(profiles)), profiles.network.members
    assert len(rank(method, members, 20).pairs) == 20 * len(members)
    accepted = rank(method, members, 20, threshold=0.5)
    assert accepted.weight.min() >= 0.5
    assert (accepted.pairs.source // GROUP_SIZE == accepted.pairs.target // GROUP_SIZE).mean() > 0.95


def test_a_rule_with_more_conditions_wins_wherever_it_stands():
    lines = [
        "if  Tweet Similarity is LOW, then friendship is High.  # any followees",
        "IF followee tweet similarity is Medium AND tweet similarity is Low THEN friendship is Extremely low",
    ]
    expected = np.full(SHAPE, UNSET)
    expected[3], expected[3, :, 4] = 5, 0
    for order in (lines, lines[::-1]):
        assert parse_rules("\n\n".join(order), "rules.txt").tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "rules.txt holds no rules"),
        ("\nlow, low, low, high", "line 2: this is not a rule"),
        ("IF tweet similarity is Hihg THEN friendship is Low", "line 1: found 'hihg' in place of 'Extremely low' or"),
        ("IF tweet similarty is Low THEN friendship is Low", "Did you mean 'tweet similarity'"),
        ("IF tweet similarity is Low OR followee similarity is Low THEN friendship is Low", "found 'low or followee"),
        ("IF tweet similarity is Low AND tweet similarity is High THEN friendship is Low", "named twice"),
        (
            "IF tweet similarity is Low THEN friendship is Low\nIF followee similarity is High THEN friendship is High",
            "lines 1 and 2: these rules give different results",
        ),
    ],
)
def test_a_bad_rule_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_rules(text, "rules.txt")
