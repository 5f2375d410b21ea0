"""Importing a folder of plain tables: graphrec, the usual script that MERGEs rows, and the floor.

    python benchmarks/imports.py DATA [--only graphrec,merge,floor]

The floor is what Neo4j takes to CREATE the same relationships with no properties, between nodes that are already
there. Each contender gets a new store. DATA holds users, follows, posts and interactions as Parquet or CSV.
"""

import argparse
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path

import neo4j
import polars as pl

BATCH = 10_000
MERGES = {
    "users": "MERGE (u:User {id: row.id}) SET u += row",
    "follows": """
        MERGE (u:User {id: row.follower}) MERGE (v:User {id: row.followee})
        MERGE (u)-[f:FOLLOWS]->(v) SET f.weight = row.weight""",
    "interactions": """
        MERGE (u:User {id: row.source}) MERGE (v:User {id: row.target})
        MERGE (u)-[x:INTERACTED {kind: row.kind}]->(v) SET x.count = row.count""",
    "posts": """
        MERGE (t:Tweet {id: row.id}) SET t.text = row.text, t.created_at = row.created_at
        MERGE (u:User {id: row.author}) MERGE (u)-[:POSTED]->(t)
        FOREACH (name IN row.hashtags | MERGE (h:Hashtag {name: name}) MERGE (t)-[:TAGGED]->(h))
        FOREACH (id IN row.mentions | MERGE (v:User {id: id}) MERGE (t)-[:MENTIONS]->(v))""",
}
BARE = """
    UNWIND range(0, size($source) - 1) AS i
    MATCH (a:Node {id: $source[i]}), (b:Node {id: $target[i]}) CREATE (a)-[:LINK]->(b)"""


def rows(data: Path) -> Iterator[tuple[str, list[dict]]]:
    """Batches of each table, with a post's hashtags and mentions."""
    ids = {}
    for name in MERGES:
        for path in data.glob(f"{name}.*"):
            table = pl.read_parquet(path) if path.suffix == ".parquet" else pl.read_csv(path, infer_schema=False)
            for part in table.iter_slices(BATCH):
                batch = part.to_dicts()
                for row in batch:
                    if name == "users" and row.get("handle"):
                        ids["@" + row["handle"].lower()] = row["id"]
                    elif name == "posts":
                        text = (row["text"] or "").lower()
                        row["hashtags"] = list(set(re.findall(r"\B#(\d*[^\W\d]\w*)", text)))
                        row["mentions"] = [ids.get(it, it) for it in set(re.findall(r"\B@\w+", text))]
                yield name, batch


def merge(data: Path) -> None:
    """The usual script, as the driver's manual has it."""
    login = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=login) as driver:
        for label, key in (("User", "id"), ("Tweet", "id"), ("Hashtag", "name")):
            driver.execute_query(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.{key} IS UNIQUE", database_="neo4j")
        for name, batch in rows(data):
            driver.execute_query(f"UNWIND $rows AS row {MERGES[name]}", rows=batch, database_="neo4j")


def relationships(data: Path) -> pl.DataFrame:
    def ends(name: str, row: dict) -> list[tuple[str, str]]:
        if name == "posts":
            others = [*row["mentions"], *(f"#{tag}" for tag in row["hashtags"])]
            return [(row["author"], f"t{row['id']}"), *((f"t{row['id']}", other) for other in others)]
        return [] if name == "users" else [(row.get("follower") or row["source"], row.get("followee") or row["target"])]

    pairs = ([pair for row in batch for pair in ends(name, row)] for name, batch in rows(data))
    return pl.concat(pl.DataFrame(it, {"source": pl.String, "target": pl.String}, orient="row") for it in pairs)


def floor(b, data: Path) -> dict[str, float]:
    links = relationships(data)
    b.cypher("CREATE CONSTRAINT FOR (n:Node) REQUIRE n.id IS UNIQUE")
    for part in pl.concat([links["source"], links["target"]]).unique(maintain_order=True).to_frame().iter_slices(BATCH):
        b.cypher("UNWIND $ids AS id CREATE (:Node {id: id})", ids=part.to_series().to_list())
    b.settle()
    start = time.perf_counter()
    for part in links.iter_slices(2 * BATCH):
        b.cypher(BARE, **part.to_dict(as_series=False))
    return {"seconds": time.perf_counter() - start}


def compare(data: Path, only: list[str]) -> None:
    from harness import bench, report

    results = []

    def measure(name: str, run) -> None:
        before = sum(b.server.process().cpu_times()[:2])
        cells = run()
        count = b.cypher("MATCH ()-[r]->() RETURN count(r) AS count")[0]["count"]
        if "CPU seconds" in cells:
            cells["Neo4j CPU seconds"] = sum(b.server.process().cpu_times()[:2]) - before
        results.append({"contender": name, "relationships": count, "µs each": cells["seconds"] / count * 1e6, **cells})

    with bench() as b:
        for number, name in enumerate(only):
            if number:
                b.empty()
            b.settle()
            if name == "graphrec":
                measure("graphrec import", lambda: b.graphrec("import", data).cells)
                measure("the same again", lambda: b.graphrec("import", data).cells)
            elif name == "merge":
                measure("batched MERGE of rows", lambda: b.python(__file__, data, "--merge").cells)
            else:
                measure("floor: bare CREATEs", lambda: floor(b, data))
    report(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="graphrec,merge,floor")
    parser.add_argument("--merge", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.merge:
        merge(arguments.data)
    else:
        compare(arguments.data, arguments.only.split(","))
