"""Time `graphrec refresh` beside its peers, as whole commands, on one server and one graph.

    python benchmarks/refresh.py DATA
    python benchmarks/refresh.py DATA --contenders tfidf graphrec --runs first
    python benchmarks/refresh.py DATA --contenders cypher gds graphrec --runs first

The contenders are those of peers.py, and graphrec. A peer's next run is its first plus the deletion of its edges.
Before graphrec's next and changed runs, 1% of the accounts gain a follow. With DATA/truth/follows.parquet, each run's
edges are scored. Peak memory is the client's, so it says little of the two peers that work inside the server.
"""

import argparse
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from harness import Bench, Run, bench, progress, report, table
from peers import PEERS

from graphrec.server.jars import OLDEST_RELEASE, RELEASE, fetch_jars

HERE = Path(__file__).parent
RUNS = ("first", "unchanged", "next", "changed", "idle")
"""`changed` is `refresh --changed` after new follows, and `idle` the same after none."""
TARGETS = [
    ("first", "manual", "first", 0.5),
    ("first", "tfidf", "first", 0.5),
    ("next", "expert", "next", 0.5),
    ("changed", "expert", "next", 0.2),
]
"""graphrec's run, the peer's run that it is held against, and the share of that time to stay under."""
_EDGES = """
    MATCH (u:User) WHERE u.stub IS NULL OR NOT u.stub
    WITH COUNT { (u)-[:FOLLOWS]->() } AS follows
    RETURN sum(10 + CASE WHEN follows > 10 THEN 10 ELSE follows END) AS edges
"""
Row = dict[str, object]


def run_peer(b: Bench, name: str, args: argparse.Namespace) -> Iterator[Row]:
    edges = b.cypher(_EDGES)[0]["edges"]  # as many as graphrec's suggestions and ties
    b.settle()
    run = b.python(HERE / "peers.py", name, edges)
    row = _row(b, name, "first", run, "PEER", args)
    yield row
    start = time.perf_counter()
    b.delete("PEER")
    yield row | {"run": "next", "seconds": run.seconds + time.perf_counter() - start}


def run_graphrec(b: Bench, args: argparse.Namespace) -> Iterator[Row]:
    if args.warm_up:
        b.graphrec("refresh", "--dry-run")
    for seed, name in enumerate(name for name in RUNS if name in ("first", *args.runs)):
        if name in ("next", "changed"):
            gain_follows(b, seed)
        b.settle()
        run = b.graphrec("refresh", *(["--changed"] if name in ("changed", "idle") else []))
        yield _row(b, "graphrec", name, run, "FRIENDSHIP", args)


def gain_follows(b: Bench, seed: int) -> None:
    """Import a new follow, of a random friend of a friend, for 1% of the accounts."""
    follows = b.edges("FOLLOWS").select(follower="source", followee="target").sort(pl.all())
    wanted = max(pl.concat([follows["follower"], follows["followee"]]).n_unique() // 100, 1)
    gainers = np.random.default_rng(seed).permutation(follows["follower"].unique().sort().to_numpy())[: 3 * wanted]
    paths = follows.filter(pl.col("follower").is_in(gainers.tolist()))
    paths = paths.join(follows, left_on="followee", right_on="follower").select("follower", followee="followee_right")
    new = paths.join(follows, on=follows.columns, how="anti").filter(pl.col("follower") != pl.col("followee"))
    new = new.sort(pl.all()).sample(fraction=1, shuffle=True, seed=seed)
    new = new.unique("follower", keep="first").sort("follower")
    new.sample(min(wanted, new.height), seed=seed).write_csv(b.folder / "follows.csv")
    b.graphrec("import", b.folder / "follows.csv")


def gds_jars(folder: Path) -> list[Path]:
    """What Maven resolves for gds/pom.xml, without the libraries that the server has."""
    progress("Fetching GDS with Maven")
    goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={folder}"]
    subprocess.run(["mvn", "-q", "-B", "-f", HERE / "gds/pom.xml", *goal], check=True, stdout=subprocess.DEVNULL)
    present = {jar.name.rpartition("-")[0] for jar in fetch_jars(OLDEST_RELEASE).glob("*.jar")}
    return [jar for jar in folder.glob("*.jar") if jar.name.rpartition("-")[0] not in present]


def _row(b: Bench, contender: str, name: str, run: Run, relationship: str, args: argparse.Namespace) -> Row:
    ndcg = None if contender == "floor" else b.ndcg(args.data, relationship, not args.no_follow_backs)
    row = {"contender": contender, "run": name, **run.cells, "edges": b.count(relationship), "nDCG@10": ndcg}
    progress(table([row]).splitlines()[-1])
    return row


def _ratios(rows: list[Row]) -> list[Row]:
    seconds = {(row["contender"], row["run"]): row["seconds"] for row in rows}
    return [
        {
            "graphrec's run": ours,
            "against": f"{peer}, {theirs}",
            "share of its time": f"{seconds['graphrec', ours] / seconds[peer, theirs]:.2f}",
            "target": str(target),
        }
        for ours, peer, theirs, target in TARGETS
        if ("graphrec", ours) in seconds and (peer, theirs) in seconds
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    usual = ["floor", "manual", "expert", "graphrec"]
    parser.add_argument("--contenders", nargs="+", choices=[*PEERS, "graphrec"], default=usual)
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=RUNS, help="graphrec's; the first is always made")
    parser.add_argument("--warm-up", action="store_true", help="compile graphrec's kernels in a dry run first")
    parser.add_argument("--no-follow-backs", action="store_true", help="score without each account's followers")
    args = parser.parse_args()
    rows: list[Row] = []
    with TemporaryDirectory() as jars:
        plugins = gds_jars(Path(jars)) if "gds" in args.contenders else []
        release = OLDEST_RELEASE if plugins else RELEASE  # the open GDS is published whole for Neo4j 5 only
        with bench(plugins, ["dbms.security.procedures.unrestricted=gds.*"] if plugins else [], release) as b:
            rows.append({"contender": "graphrec", "run": "import", **b.graphrec("import", args.data).cells})
            try:
                for name in (name for name in PEERS if name in args.contenders):
                    rows += run_peer(b, name, args)
                if "graphrec" in args.contenders:  # last, so the peers see the graph before it gains follows
                    rows += run_graphrec(b, args)
            finally:
                report(rows, _ratios(rows), release=release)


if __name__ == "__main__":
    main()
