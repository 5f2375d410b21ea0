"""Import and refresh generated graphs of growing size, and print the time an edge and the peak memory.

    python benchmarks/scale.py
    python benchmarks/scale.py --graphs ego ego10 --dry-run

paper   6,000 accounts and 2 million tweets
ego     80,000 accounts and 1.6 million follows
idols   ego, and one account follows 100,000
fans    ego, and one account has a million followers
ego10   800,000 accounts and 16 million follows

Work that grew quadratically with a hub's links would show in the time a follow. `ego10` needs about 8 GB of disk.
"""

import argparse
import sys
from pathlib import Path

from generate import PRESETS
from harness import Bench, bench, progress, report, table, timed

GRAPHS = {
    "paper": ("paper", {}),
    "ego": ("ego", {}),
    "idols": ("ego", {"hub-followees": 100_000}),
    "fans": ("ego", {"hub-followers": 1_000_000}),
    "ego10": ("ego10", {}),
}


def measure(b: Bench, name: str, shrink: int, dry_run: bool) -> dict[str, object]:
    preset, hubs = GRAPHS[name]
    folder = b.folder / name
    sizes = [f"--{option}={number // shrink}" for option, number in (vars(PRESETS[preset]) | hubs).items()]
    progress(timed(sys.executable, Path(__file__).with_name("generate.py"), folder, *sizes).output.strip())
    imported = b.graphrec("import", folder)
    b.settle()
    run = b.graphrec("refresh", *(["--dry-run"] if dry_run else []))
    follows, edges = b.count("FOLLOWS"), b.count("FRIENDSHIP")
    return {
        "graph": name,
        "accounts": b.cypher("MATCH (u:User) RETURN count(u) AS count")[0]["count"],
        "follows": follows,
        "tweets": b.count("POSTED"),
        "import seconds": imported.seconds,
        "import MB": round(imported.megabytes),
        **run.cells,
        "µs a follow": 1e6 * run.seconds / follows,
        "µs an edge written": 1e6 * run.seconds / edges if edges else None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--graphs", nargs="+", choices=GRAPHS, default=list(GRAPHS))
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="divide every size by N, for a short run")
    parser.add_argument("--dry-run", action="store_true", help="refresh without writing")
    args = parser.parse_args()
    rows = []
    with bench() as b:
        try:
            for name in args.graphs:
                if rows:
                    b.empty()
                rows.append(measure(b, name, args.shrink, args.dry_run))
                progress(table(rows[-1:]))
        finally:
            usual = {row["graph"]: row["µs a follow"] for row in rows}.get("ego")
            report([row | ({"against ego": row["µs a follow"] / usual} if usual else {}) for row in rows])


if __name__ == "__main__":
    main()
