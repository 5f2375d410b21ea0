import logging

import pytest

from graphrec.errors import InputError, NotReadyError
from graphrec.store.accounts import find_account
from graphrec.store.mapping import Mapping, load_mapping
from graphrec.store.network import read_network
from tests.conftest import connect

TOML = '[User]\nlabel = "Mitglied_ä"\nid = "uid"\n\n[FOLLOWS]\ntype = "SUBSCRIBES"\nreversed = true\n'
MEMBERS = {"User": {"label": "Member", "id": "uid", "handle": "screen_name"}, "FOLLOWS": {"type": "SUBSCRIBES"}}
TWO_MEMBERS = "CREATE (:Member {uid: 7, screen_name: 'Ada'})-[:SUBSCRIBES]->(:Member {uid: 10}), (:Invoice), (:Invoice)"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    path = tmp_path / "graphrec.toml"
    path.write_text(TOML, encoding=encoding, newline="\r\n")
    assert load_mapping(path) == Mapping(
        {"User": "Mitglied_ä", "FOLLOWS": "SUBSCRIBES"}, {("User", "id"): "uid"}, frozenset({"FOLLOWS"})
    )


def test_the_argument_comes_before_the_variable_and_that_before_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GRAPHREC_CONFIG")
    assert load_mapping(None) == Mapping()
    for name in ("graphrec", "variable", "argument"):
        (tmp_path / f"{name}.toml").write_text(f'User.label = "{name}"')
    assert load_mapping(None).name("User") == "graphrec"
    monkeypatch.setenv("GRAPHREC_CONFIG", "variable.toml")
    assert load_mapping(None).name("User") == "variable"
    assert load_mapping("argument.toml").name("User") == "argument"
    assert load_mapping({}) == Mapping()
    with pytest.raises(InputError, match=r"Cannot read the mapping absent\.toml"):
        load_mapping("absent.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[user]", "Did you mean User"),
        ("[Member]", "no table .Member."),
        ('[User]\nhandel = "x"', "Did you mean handle"),
        ('label = "Member"', "must stand under a heading"),
        ("[User]\nlabel = Member", "not valid TOML.*line 2"),
        ("[User]\nid = 4", "one name in quotes"),
        ("[User]\nlabel = 'a\\u0060'", "without backslashes"),
        ('[User]\nid_type = "int"', '"integer" or "string"'),
        ('[FOLLOWS]\nreversed = "no"', "true or false"),
        ('[FOLLOWS]\ntype = "FRIENDSHIP"', r"\[FOLLOWS\] and \[FRIENDSHIP\] are both"),
        ('[User]\nlabel = "Größe"', "Save it as UTF-8"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    path = tmp_path / "graphrec.toml"
    path.write_text(text, encoding="cp1252")
    with pytest.raises(InputError, match=message):
        load_mapping(path)


def test_the_error_for_no_accounts_shows_a_mapping_that_works(server, db, cypher, tmp_path):
    cypher(TWO_MEMBERS)
    with pytest.raises(NotReadyError, match="Its labels are Invoice, Member") as caught:
        read_network(db)
    (tmp_path / "graphrec.toml").write_text(str(caught.value).partition("\n")[2])
    assert load_mapping(tmp_path / "graphrec.toml") == load_mapping(MEMBERS)
    with connect(server, config=MEMBERS) as graph:
        assert graph._db.rows("f_neighborhood", user="7") == [{"id": "10", "handle": None, "name": None}]


def test_only_an_integers_own_spelling_finds_it(server, cypher):
    cypher(TWO_MEMBERS)
    with connect(server, config=MEMBERS) as graph:
        assert find_account(graph._db, 7) == find_account(graph._db, "@ada")
        assert graph._db.rows("accounts/by_id", ids=["007", "7.0", "7.5", "9" * 30, "@x", ""]) == []


def test_someone_elses_integer_ids_do_not_hide_ids_that_are_digits(server, cypher):
    cypher("CREATE (:User {id: 1}), (:User {id: '2'})")
    with connect(server) as graph:
        assert find_account(graph._db, 2).id == "2"


def test_a_misspelt_name_gets_a_warning(server, cypher, caplog):
    cypher(TWO_MEMBERS)
    with caplog.at_level(logging.WARNING, "graphrec"):
        connect(server, config=MEMBERS | {"FRIENDSHIP": {"type": "SUGGESTED"}}).close()
        assert not caplog.text
        connect(server, config={"User": {"label": "Member", "id": "uuid_"}, "FOLLOWS": {"type": "SUBS"}}).close()
    assert "names SUBS, uuid_, which the database lacks" in caplog.text
