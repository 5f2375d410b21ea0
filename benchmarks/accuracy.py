"""nDCG@10 of every method on graphs with a fixed split, and what the popularity dial trades, as Markdown tables.

    python benchmarks/accuracy.py DATA... [--no-follow-backs DATA] [--paper DATA]
    python benchmarks/accuracy.py DATA --methods learned --dial 1 0.75 0.5 0.25 0

Each folder is imported into an empty database and evaluated against its truth/follows.parquet.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from harness import bench, progress, report, table

from graphrec.cli.output import report_progress
from graphrec.follow.methods import DEFAULT_METHOD, METHODS
from graphrec.results.evaluate import MethodScore, PaperTests

Row = dict[str, object]


def dial_row(graph: str, score: MethodScore) -> Row:
    return {
        "graph": graph,
        "popularity": f"{score.popularity:g}",
        "nDCG@10": score.ndcg,
        "coverage": f"{score.coverage:.3f}",
        "Gini": f"{score.gini:.3f}",
        "median followers": round(score.median_followers),
    }


def paper_tables(graph: str, tests: PaperTests) -> list[list[Row]]:
    def cells(row: object) -> Row:
        return {name: f"{value:.2f}" if isinstance(value, float) else value for name, value in vars(row).items()}

    return [[{"graph": graph, **cells(row)} for row in rows] for rows in vars(tests).values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--methods", nargs="+", default=list(METHODS), metavar="METHOD")
    parser.add_argument("--sample", type=int, metavar="N", help="measure on at most N accounts of each graph")
    parser.add_argument("--dial", nargs="+", type=float, default=[1, 0.75, 0.5, 0.25, 0], help="for the default method")
    folders = {"type": Path, "action": "append", "default": [], "metavar": "DATA"}
    parser.add_argument("--no-follow-backs", **folders, help="leave follow-backs out on this one of the graphs")
    parser.add_argument("--paper", **folders, help="also run the papers' own tests on this one of the graphs")
    args = parser.parse_args()
    for folder in (*args.data, *args.no_follow_backs, *args.paper):
        if folder not in args.data or not (folder / "truth/follows.parquet").exists():
            parser.error(f"{folder} must be one of the graphs, and hold truth/follows.parquet")
    report_progress()
    others = [method for method in args.methods if method != DEFAULT_METHOD]
    ndcg: dict[str, Row] = defaultdict(dict, {method: {} for method in args.methods})
    dial, papers = [], []
    with bench() as b:
        try:
            for folder in args.data:
                if folder != args.data[0]:
                    b.empty()
                b.graphrec("import", folder)
                options = {"truth": folder / "truth/follows.parquet", "sample": args.sample}
                options["follow_backs"] = folder not in args.no_follow_backs
                with b.connect() as graph:
                    scores = graph.evaluate(others, **options) if others else []
                    if DEFAULT_METHOD in args.methods:
                        curve = graph.evaluate(DEFAULT_METHOD, popularity=[1, *args.dial], **options)
                        scores += sorted(curve, key=lambda score: -score.popularity)
                        dial += [dial_row(folder.name, score) for score in scores[len(others) :]]
                    if folder in args.paper:
                        papers += paper_tables(folder.name, graph.evaluate(args.methods, protocol="paper"))
                for score in (score for score in scores if score.popularity == 1):
                    ndcg[score.method][folder.name] = score.ndcg
                ndcg["accounts measured"][folder.name] = scores[0].accounts
                progress(table([dial_row(folder.name, score) | {"method": score.method} for score in scores]))
        finally:
            report([{"nDCG@10": method, **row} for method, row in ndcg.items()], dial, *papers)


if __name__ == "__main__":
    main()
