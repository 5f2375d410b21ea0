import json

import numpy as np
import polars as pl
import pytest

from graphrec.errors import InputError
from graphrec.follow.fuzzy_system.fitting import FIXED_PEAKS, FIXED_RULES
from graphrec.jobs.fuzzy_rules import with_user_rules
from tests.methods.graphs import planted

RULE = "IF tweet similarity is Low THEN friendship is Extremely high"
CONTRARY = "".join(
    f"IF followee similarity is {level} THEN friendship is Extremely low\n"
    for level in ("Extremely low", "Very low", "Considerably low", "Low", "Medium", "High")
) + "".join(
    f"IF followee similarity is {word} high THEN friendship is Low\n" for word in ("Considerably", "Very", "Extremely")
)


@pytest.fixture
def small(graph, cypher):
    cypher("CREATE (:User {id: 'a'})-[:FOLLOWS]->(:User {id: 'b'})")
    return graph


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text(RULE)
    return path


def test_exported_rules_load_again_with_their_edits(small, tmp_path):
    path = tmp_path / "rules.txt"
    fitted = small.fuzzy_rules(export=path)
    assert len(set(map(str, fitted))) == 729
    assert not any(rule.loaded for rule in fitted)
    path.write_text(path.read_text().replace("friendship is Extremely high", "friendship is Medium", 1))
    small.fuzzy_rules(load=str(path))
    edited = small.fuzzy_rules()
    assert [rule.friendship for rule in edited] == ["Medium", *(rule.friendship for rule in fitted[1:])]
    assert all(rule.loaded for rule in edited)
    assert small.fuzzy_rules(reset=True) == small.fuzzy_rules() == fitted


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_loads_as_editors_save_it(small, file, encoding):
    file.write_text(f"# règles modifiées\n{RULE}\n", encoding, newline="\r\n")
    assert {(rule.tweet_sim, rule.friendship) for rule in small.fuzzy_rules(load=file) if rule.loaded} == {
        ("Low", "Extremely high")
    }


def test_the_users_rules_go_into_a_model_and_out_again(small, db, file):
    small.fuzzy_rules(load=file)
    model = with_user_rules(db, {"peaks": FIXED_PEAKS, "rules": FIXED_RULES})
    assert (model["rules"][3] == 8).all()
    assert np.array_equal(np.delete(model["rules"], 3, 0), np.delete(FIXED_RULES, 3, 0))
    small.fuzzy_rules(reset=True)
    assert np.array_equal(with_user_rules(db, model)["rules"], FIXED_RULES)


def test_a_refused_call_loses_nothing(small, file, tmp_path):
    before = small.fuzzy_rules(load=file)
    (tmp_path / "bad.txt").write_text(f"{RULE}\nIF it rains THEN friendship is Low")
    for options, message in [
        ({"load": tmp_path / "bad.txt"}, "bad.txt, line 2"),
        ({"load": tmp_path / "missing.txt"}, "There is no file"),
        ({"load": file, "reset": True}, "not both"),
        ({"export": file, "reset": True}, "exists"),
    ]:
        with pytest.raises(InputError, match=message):
            small.fuzzy_rules(**options)
    assert small.fuzzy_rules() == before
    assert file.read_text() == RULE


def test_loaded_rules_score_a_refresh_and_outlast_a_clean(graph, cypher, file):
    follows = pl.DataFrame(planted()[0], ["follower", "followee"], orient="row").cast(pl.String)
    graph.load(follows=follows)
    file.write_text(CONTRARY)
    graph.fuzzy_rules(load=file)
    graph.refresh("fuzzy")
    assert cypher("MATCH ()-[f:FRIENDSHIP]->() RETURN max(f.weight) AS most") == [{"most": pytest.approx(3 / 8)}]
    assert graph.recommend("0", live=True)[0].weight <= 3 / 8
    graph.clean()
    assert all(rule.loaded for rule in graph.fuzzy_rules())


def test_the_command_prints_a_file_that_loads(small, cli, file):
    printed = cli("fuzzy-rules")
    assert "peak at the cosines" in printed.stderr
    file.write_text(printed.stdout)
    rules = json.loads(cli("fuzzy-rules", "--load", file, "--json").stdout)
    assert len(rules) == 729
    assert rules[0] == dict.fromkeys(
        ("tweet_sim", "followee_sim", "followee_tweet_sim", "friendship"), "Extremely high"
    ) | {"loaded": True}
