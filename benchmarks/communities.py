"""How well the communities match known groups, how many ids survive a change, and how long the commands take.

    python benchmarks/communities.py DATA

F1 is the mean, over the groups of five or more in DATA/truth/groups.parquet (group, user), of the best F1 with
any community. For the change, a random 1% of the follows are pointed at random accounts.
"""

import argparse
from pathlib import Path
from random import Random

import polars as pl
from harness import Bench, bench, report

MEMBERS = "MATCH (u:User)-[:MEMBER_OF]->(c:Community) RETURN collect(u.id) AS user, collect(c.id) AS community"
REWIRE = """
UNWIND $changes AS change
MATCH (u:User {id: change[0]})-[f:FOLLOWS]->(:User {id: change[1]}), (v:User {id: change[2]})
DELETE f MERGE (u)-[:FOLLOWS]->(v)
"""


def f1(members: pl.DataFrame, groups: pl.DataFrame) -> float:
    groups = groups.unique().with_columns(wanted=pl.len().over("group")).filter(pl.col("wanted") >= 5)
    pairs = groups.join(members.with_columns(found=pl.len().over("community")), on="user")
    scores = pairs.group_by("group", "community").agg(f1=2 * pl.len() / (pl.col("wanted") + pl.col("found")).first())
    return float(scores.group_by("group").agg(pl.max("f1"))["f1"].sum()) / groups["group"].n_unique()


def kept_ids(b: Bench, before: pl.DataFrame) -> float:
    follows, accounts, random = b.edges("FOLLOWS").sort("source", "target"), before["user"].sort().to_list(), Random(0)
    changed = follows.sample(fraction=0.01, seed=0).select("source", "target").rows()
    b.cypher(REWIRE, changes=[[*follow, random.choice(accounts)] for follow in changed])
    b.graphrec("refresh")
    return pl.DataFrame(b.cypher(MEMBERS)[0]).join(before, on=["user", "community"]).height / before.height


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with bench() as b:
        b.graphrec("import", data)
        b.graphrec("refresh")
        members = pl.DataFrame(b.cypher(MEMBERS)[0])
        commands = {
            "communities": ["communities"],
            "communities --user": ["communities", "--user", members["user"].min()],
            "communities --html": ["communities", "--html", b.folder / "map.html"],
            "export friendships": ["export", "friendships", b.folder / "friendships.parquet"],
            "export recommendations": ["export", "recommendations", b.folder / "recommendations.csv"],
        }
        times = [{"command": name, **b.graphrec(*words).cells} for name, words in commands.items()]
        truth = data / "truth/groups.parquet"
        quality = {
            "communities": members["community"].n_unique(),
            "F1": f1(members, pl.read_parquet(truth)) if truth.exists() else None,
            "ids kept": kept_ids(b, members),
        }
        report([quality], times)


if __name__ == "__main__":
    main()
