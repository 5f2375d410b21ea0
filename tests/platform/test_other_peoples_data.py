import json
import shutil

import pytest

from graphrec.shipped import SEED
from tests.platform.whole_runs import contents, run_everything

# Under graphrec's names, with the seed's ids, with values of odd types, and with an `origin` that means something else.
THEIRS = """
CREATE (a:User:Customer {id: 'u003', name: 'Their name', plan: 'gold'}), (b:User {id: 'u004', origin: 'Brazil'}),
  (odd:User {id: 'odd', handle: 5, name: ['x'], bio: 1.5, location: point({x: 1, y: 2}), gender: true, language: 7,
    stub: 'no', discoverable: 'yes'}),
  (number:User {id: 17}), (nameless:User {email: 'a@example.org'}),
  (c:Community {id: 1, label: 'Chess club', size: 2}), (:Community {id: 1}), (:Community {id: 'c1'}),
  (t:Tweet {id: 't0001', text: 'Their text', created_at: 'yesterday'}), (blank:Tweet {text: [1], created_at: 17}),
  (i:Interest {name: 'music', colour: 'red'}), (:Interest {name: 5}), (:Hashtag {name: 'unused'}),
  (p:Product {id: 'theirs', name: 7, price: 'free', tags: 'x'}), (rule:Rule {support: 'high'}), (:Invoice {total: 3}),
  (a)-[:FRIENDSHIP {since: 2001}]->(b), (b)-[:FRIENDSHIP {weight: 'close', origin: 'school'}]->(a),
  (a)-[:MEMBER_OF {role: 'chair'}]->(c), (b)-[:MEMBER_OF]->(c), (a)-[:SIMILAR_TO {weight: 2}]->(b),
  (a)-[:RECOMMENDED]->(p), (a)-[:RATED {rating: 'good'}]->(p), (a)-[:INTERESTED_IN {weight: 'keen'}]->(i),
  (i)-[:IF]->(rule)-[:THEN]->(i), (a)-[:POSTED]->(t), (odd)-[:POSTED]->(blank), (a)-[:INTERACTED {kind: 1}]->(odd),
  (a)-[:FOLLOWS {weight: 'a lot', created_at: date(), origin: 'mobile app'}]->(b), (a)-[:FOLLOWS]->(odd),
  (a)-[:FOLLOWS]->(number), (a)-[:FOLLOWS]->(nameless), (nameless)-[:FOLLOWS]->(a), (number)-[:BLOCKS]->(b)
"""
ADDED_TO_OURS = """
MATCH (n:User {id: 'u001'})-[f:FOLLOWS]->(:User {id: 'u018'})
SET n.nickname = 'Newt', f.pinned = true
CREATE (n)-[:FRIENDSHIP {since: 1999}]->(n), (n)-[:MEMBER_OF]->(:Community {label: 'Choir'})
"""


@pytest.mark.usefixtures("no_indexes")
def test_every_command_leaves_it_as_it_was(graph, cypher, cli, tmp_path):
    cypher(THEIRS)
    theirs = contents(cypher)
    graph.load(SEED)
    assert theirs.items() <= contents(cypher).items()
    cypher(ADDED_TO_OURS)
    graph.clean()  # an import fits the product model
    imported = contents(cypher)

    run_everything(graph, tmp_path)
    graph.recommend("u003", live=True)
    graph.similar("odd")
    graph.explain("u003", "odd")
    graph.refresh("fof", top=3)
    graph.load(SEED, replace=True)
    assert imported.items() <= contents(cypher).items()

    derived = graph.stats().derived
    assert all(vars(derived).values())
    assert graph.clean(dry_run=True).removed == derived
    assert json.loads(cli("clean", "--json").stdout) == {"removed": vars(derived), "notes": []}
    assert contents(cypher) == imported

    graph.dismiss("u003", "u100")
    graph.refresh("fof")
    (tmp_path / "less").mkdir()
    shutil.copy(SEED / "blocks.csv", tmp_path / "less" / "follows.csv")
    graph.load(tmp_path / "less", replace=True)
    graph.refresh(changed=True)
    graph.forget("u003")
    graph.forget("odd")
    graph.clean()
    assert theirs.items() <= contents(cypher).items()


def test_clean_keeps_what_others_link_to_and_the_users_own(graph, cypher):
    cypher("""
        CREATE (a:User {id: 'a'})-[:MEMBER_OF {origin: 'graphrec'}]->(c:Community {origin: 'graphrec', size: 1}),
          (:Campaign)-[:TARGETS]->(c), (:User {id: 'b'})
    """)
    graph.dismiss("a", "b")
    cleaned = graph.clean()
    assert (cleaned.removed.memberships, cleaned.removed.communities) == (1, 0)
    assert cleaned.notes == ("Kept communities that other people's data links to: 1.",)
    assert cypher("MATCH ()-[r]->() RETURN type(r) AS type ORDER BY type") == [
        {"type": "DISMISSED"},
        {"type": "TARGETS"},
    ]
