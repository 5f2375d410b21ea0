"""Time each saved query that starts from one account, warm, on a sample of accounts.

    python benchmarks/queries.py DATA [--accounts 200]

A time runs from sending the query to holding all its rows. `other` is an account's best suggestion.
"""

import argparse
import time
from pathlib import Path
from random import Random

import neo4j
import numpy as np
from harness import bench, progress, report

from graphrec.explore.saved import SavedQuery, query_names
from graphrec.store.queries import Queries

WARM_UP = 3
ACCOUNTS = """
MATCH (u:User) WHERE EXISTS { (u)-[:FRIENDSHIP]->() }
RETURN u.id AS id, COUNT { (u)-[:FOLLOWS]-() } AS degree ORDER BY id
"""


def time_queries(session: neo4j.Session, sample: int) -> list[dict[str, object]]:
    accounts, queries = session.run(ACCOUNTS).data(), Queries()
    chosen = [*Random(0).sample(accounts, min(sample, len(accounts))), max(accounts, key=lambda row: row["degree"])]
    starts = []
    for account in chosen:
        best = session.run(queries["who_to_follow"], user=account["id"], k=1).value("id")
        starts.append({"user": account["id"], "other": next(iter(best), account["id"])})
    rows = []
    for query in (SavedQuery.parse(queries[name]) for name in query_names()):
        if "user" not in query.parameters:
            continue
        progress(query.title)
        examples = {name: session.run(f"RETURN {literal}").value()[0] for name, literal in query.parameters.items()}
        times = []
        for start in starts * (WARM_UP + 1):
            began = time.perf_counter()
            list(session.run(query.body, examples | start))
            times.append(1000 * (time.perf_counter() - began))
        *usual, hub = times[-len(starts) :]
        median, p95 = np.percentile(usual, [50, 95]).tolist()
        rows.append({"query": query.title, "median ms": median, "95th percentile": p95, "best-linked account": hub})
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--accounts", type=int, default=200)
    args = parser.parse_args()
    with bench() as b:
        b.graphrec("import", args.data)
        b.graphrec("refresh")
        b.settle()
        with b.driver.session(database="neo4j") as session:
            report(time_queries(session, args.accounts))


if __name__ == "__main__":
    main()
