"""The time of one account's `similar`, and of `similar --all`.

    python benchmarks/similar.py DATA/ego-twitter DATA/congress

Each folder is imported and refreshed first. Calls are made on one open connection, for 100 accounts drawn at random and
for the account with the most follows and followers. The first call also loads the code and plans the queries.
"""

import random
import statistics
import sys
import time
from pathlib import Path

from harness import bench, report

ACCOUNTS = """
    MATCH (u:User) WHERE u.stub IS NULL OR NOT u.stub
    WITH u ORDER BY COUNT { (u)-[:FOLLOWS]-() } DESC, u.id
    RETURN collect(u.id) AS ids
"""


def calls(graph, ids):
    def milliseconds(user):
        start = time.perf_counter()
        graph.similar(user)
        return round(1000 * (time.perf_counter() - start))

    first, *times = map(milliseconds, random.Random(0).choices(ids, k=101))
    return {
        "first call, ms": first,
        "median, ms": round(statistics.median(times)),
        "slowest, ms": max(times),
        "best connected, ms": milliseconds(ids[0]),
    }


def main(folders):
    single, commands = [], []
    for folder in folders:
        with bench() as b:
            b.graphrec("import", folder)
            b.graphrec("refresh", "--method", "fof")
            b.settle()
            ids = b.cypher(ACCOUNTS)[0]["ids"]
            with b.connect() as graph:
                single.append({"graph": folder.name, **calls(graph, ids)})
            for name, argument in (("best connected", ids[0]), ("--all", "--all"), ("--all again", "--all")):
                commands.append({"graph": folder.name, "command": name, **b.graphrec("similar", argument).cells})
    report(single, commands)


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
