"""Time every command from the shell and every Python call, cold and warm, on the seed or on a folder of tables.

    python benchmarks/commands.py
    python benchmarks/commands.py DATA --only recommend explain similar stats

Cold is the first run against the server, or the first call of its kind on one connection. Warm is the median of up to
3 later runs, or up to 500 later calls (50 of `forget`), each about another account. A command that takes over
--patience seconds is run only once, and from Python too only if it is about one account.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median

from harness import Bench, bench, progress, report, table

from graphrec import GraphRec, GraphRecError
from graphrec.server.local import LocalServer
from graphrec.server.settings import free_ports
from graphrec.shipped import SEED

Call = Callable[[GraphRec, str, str], object]
Row = dict[str, object]
TEXT = "I need new headphones for my morning run"
FIRST = ("import", "refresh")
"""The other steps need these, so they always run."""


def steps(data: Path, out: Path) -> list[tuple[str, Call | None]]:
    """A command with placeholders, or the name of a call that has no command, and the same in Python."""
    return [
        ("--help", None),
        ("import DATA", lambda g, u, v: g.load(data)),
        ("refresh", lambda g, u, v: g.refresh()),
        ("refresh --changed", lambda g, u, v: g.refresh(changed=True)),
        ("recommend USER", lambda g, u, v: g.recommend(u)),
        ("recommend USER --live", lambda g, u, v: g.recommend(u, live=True)),
        ("recommend USER --method fuzzy", lambda g, u, v: g.recommend(u, method="fuzzy")),
        ("explain USER OTHER", lambda g, u, v: g.explain(u, v)),
        ("neighborhood()", lambda g, u, v: g.neighborhood(u)),
        ("similarities()", lambda g, u, v: g.similarities([(u, v)])),
        ("fuzzy-rules", lambda g, u, v: g.fuzzy_rules()),
        ("evaluate --sample 1000", lambda g, u, v: g.evaluate(sample=1_000)),
        ("evaluate --task interests", lambda g, u, v: g.evaluate_interests()),
        ("evaluate --task products", lambda g, u, v: g.evaluate_products()),
        ("communities", lambda g, u, v: g.communities()),
        ("communities --user USER", lambda g, u, v: g.communities(u)),
        ("communities --html PAGE", lambda g, u, v: g.communities(html=out / "map.html")),
        ("similar USER", lambda g, u, v: g.similar(u)),
        ("similar --all", lambda g, u, v: g.similar_all()),
        ("interests USER", lambda g, u, v: g.interests(u)),
        ("rules", lambda g, u, v: g.rules()),
        ("synonyms", lambda g, u, v: g.synonyms()),
        ("lexicon", lambda g, u, v: g.lexicon()),
        ("products USER", lambda g, u, v: g.products(u)),
        ("products --text TEXT", lambda g, u, v: g.products(text=TEXT)),
        ("products --all", lambda g, u, v: g.products(all=True)),
        ("browser --no-open --export FOLDER", lambda g, u, v: g.browser(folder=out / "browser")),
        ("export friendships FILE", lambda g, u, v: g.export("friendships", out / "edges.parquet")),
        ("stats", lambda g, u, v: g.stats()),
        ("dismiss USER OTHER", lambda g, u, v: g.dismiss(u, v)),
        ("forget USER", lambda g, u, v: g.forget(u)),
        ("clean", lambda g, u, v: g.clean()),
    ]


def cold_and_warm(run: Callable[[], float], most: int, patience: float, insist: bool) -> tuple[float, float | None]:
    cold, later = run(), []
    while len(later) < most and (insist or cold <= patience) and sum(later) < patience / 2:
        later.append(run())
    return cold, median(later) if later else None


class Session:
    """The steps on one graph. Each run is about the next two accounts in a shuffled list of those with followees."""

    def __init__(self, b: Bench, graph: GraphRec, data: Path, patience: float) -> None:
        self.b, self.graph, self.patience, self.accounts = b, graph, patience, []
        self.words = {"DATA": data, "TEXT": TEXT, "FOLDER": b.folder / "browser"}
        self.words |= {"PAGE": b.folder / "map.html", "FILE": b.folder / "edges.parquet"}

    def measure(self, step: str, call: Call | None, once: bool) -> Row:
        row: Row = {"command": step}
        runs, patience = [], 0 if once else self.patience

        def from_the_shell() -> float:
            words = self.words | dict(zip(("USER", "OTHER"), self._pair(step), strict=True))
            runs.append(self.b.graphrec(*(words.get(word, word) for word in step.split())))
            return runs[-1].seconds

        def from_python() -> float:
            pair, start = self._pair(step), time.perf_counter()
            call(self.graph, *pair)
            return 1_000 * (time.perf_counter() - start)

        try:
            if not step.endswith("()"):
                row["cold, s"], row["warm, s"] = cold_and_warm(from_the_shell, 3, patience, insist=False)
                row["peak MB"] = round(max(run.megabytes for run in runs))
                row["kernels compiled"] = "+".join(str(run.compiled) for run in runs if run.compiled)
            if call and (_about_accounts(step) or runs[0].seconds <= patience):
                most = 50 if step.startswith("forget") else 500  # Java compiles a query's code in its first hundreds
                times = cold_and_warm(from_python, most, 1_000 * patience, insist=True)
                row["Python cold, ms"], row["Python warm, ms"] = times
        except (SystemExit, GraphRecError) as error:  # such as products, on a graph without any
            if step.split()[0] in FIRST and not runs:
                raise
            row["failed"] = str(error).strip().splitlines()[-1][:60]
        progress(table([row]).splitlines()[-1])
        return row

    def _pair(self, step: str) -> tuple[str, str]:
        if not _about_accounts(step):
            return "", ""
        if len(self.accounts) < 2:
            query = "MATCH (u:User) WHERE EXISTS { (u)-[:FOLLOWS|POSTED]->() } RETURN collect(u.id) AS ids"
            self.accounts = sorted(self.b.cypher(query)[0]["ids"])
            Random(0).shuffle(self.accounts)
        return self.accounts.pop(), self.accounts.pop()


def _about_accounts(step: str) -> bool:
    return "USER" in step or step.endswith("()")


def own_server(b: Bench) -> Iterator[Row]:
    """`db` and `demo`, which run a server of their own, here in the benchmark's folder and on spare ports."""
    bolt, http = free_ports([0], [0])
    start = f"db start --demo --bolt-port {bolt} --http-port {http}"
    commands = {"db start": start, "db status": "db status --demo", "demo": "demo", "db stop": "db stop --demo"}
    try:
        cold, warm = ({name: b.graphrec(*words.split()) for name, words in commands.items()} for _ in range(2))
    finally:
        LocalServer(Path(b.env["GRAPHREC_HOME"]) / "demo").stop()
    for name, run in cold.items():
        yield {"command": name, "cold, s": run.seconds, "warm, s": warm[name].seconds, "peak MB": round(run.megabytes)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?", default=SEED)
    names = [*dict.fromkeys(step.split()[0].strip("-()") for step, _ in steps(SEED, SEED)), "demo"]
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="COMMAND", help="`demo` includes db")
    parser.add_argument("--patience", type=float, default=6, metavar="SECONDS")
    args = parser.parse_args()
    rows: list[Row] = []
    with bench() as b, b.connect() as graph:
        os.environ.update(b.env)  # the Python calls, too, leave the user's own folder alone
        session = Session(b, graph, args.data, args.patience)
        try:
            for step, call in steps(args.data, b.folder):
                wanted = step.split()[0].strip("-()") in args.only
                if wanted or step.removesuffix(" DATA") in FIRST:
                    rows.append(session.measure(step, call, once=not wanted))
            if "demo" in args.only:
                rows += own_server(b)
        finally:
            report(rows)


if __name__ == "__main__":
    main()
