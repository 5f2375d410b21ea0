"""What the benchmarks share: a temporary Neo4j, timed child processes, the score of stored edges, and printing.

with bench() as b:
    b.graphrec("import", folder)
    run = b.graphrec("refresh")
    report([{"step": "refresh", **run.cells, "nDCG@10": b.ndcg(folder)}])
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import neo4j
import polars as pl
import psutil

import graphrec
from graphrec import GraphRec
from graphrec.arrays import Pairs
from graphrec.blocks import cores
from graphrec.evaluate.metrics import Outcomes
from graphrec.evaluate.split import against_truth
from graphrec.network import Network
from graphrec.server.jars import RELEASE
from graphrec.server.local import LocalServer

_KERNELS = Path(os.environ.get("NUMBA_CACHE_DIR") or Path(graphrec.__file__).parent)
# A child's peak memory starts at its parent's, so a parent that holds next to nothing takes the measurements.
_STOPWATCH = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
seconds, peak = time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
with open(sys.argv[1], "w") as file:
    print(seconds, usage.ru_utime + usage.ru_stime, peak / 2**20, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Run:
    """One whole command. CPU time and peak memory are the command's own, without the server's."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str
    compiled: int
    """How many kernels it had to compile. A first run after a change to the source is slower by that much."""

    @property
    def json(self) -> Any:
        return json.loads(self.output)

    @property
    def cells(self) -> dict[str, float]:
        cells = {"seconds": self.seconds, "CPU seconds": self.cpu_seconds, "peak MB": round(self.megabytes)}
        return cells | ({"kernels compiled": self.compiled} if self.compiled else {})


def timed(*command: object, env: Mapping[str, str] | None = None) -> Run:
    """Run a command to its end. If it fails, so does the benchmark, with the command's message."""
    words, start = [str(word) for word in command], time.time()
    with tempfile.NamedTemporaryFile("r") as figures:
        stopwatch = [sys.executable, "-I", "-S", "-c", _STOPWATCH, figures.name]
        done = subprocess.run([*stopwatch, *words], env=env, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
        seconds, cpu_seconds, megabytes = map(float, figures.read().split())
    compiled = sum(file.stat().st_mtime > start for file in _KERNELS.rglob("*.nbc"))
    return Run(seconds, cpu_seconds, megabytes, done.stdout, compiled)


class Bench:
    """A running server of the benchmark's own, and a folder for files that go when it does."""

    def __init__(self, server: LocalServer, folder: Path) -> None:
        self.server, self.folder = server, folder
        self.uri, (username, password) = str(server.status().uri), server.auth
        self.driver = neo4j.GraphDatabase.driver(self.uri, auth=server.auth, notifications_min_severity="OFF")
        login = {"NEO4J_URI": self.uri, "NEO4J_USERNAME": username, "NEO4J_PASSWORD": password}
        apart = {"NEO4J_DATABASE": "neo4j", "GRAPHREC_CONFIG": os.devnull, "GRAPHREC_HOME": str(folder / "home")}
        self.env = os.environ | login | apart

    def python(self, *arguments: object) -> Run:
        """Time Python with these arguments. NEO4J_URI and the login lead to this server."""
        return timed(sys.executable, *arguments, env=self.env)

    def graphrec(self, *arguments: object) -> Run:
        """Time a whole `graphrec` command, start-up included."""
        progress(f"graphrec {' '.join(map(str, arguments))}")
        return self.python("-m", "graphrec", *arguments)

    def connect(self) -> GraphRec:
        return GraphRec(self.uri, self.server.auth, database="neo4j")

    def cypher(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        with self.driver.session(database="neo4j") as session:
            return [dict(record) for record in session.run(query, parameters)]

    def count(self, relationship: str) -> int:
        return int(self.cypher(f"MATCH ()-[r:{relationship}]->() RETURN count(r) AS count")[0]["count"])

    def delete(self, relationship: str) -> None:
        self.cypher(f"MATCH ()-[r:{relationship}]->() CALL (r) {{ DELETE r }} IN TRANSACTIONS OF 50000 ROWS")

    def empty(self) -> None:
        """Start again with a new store, which is quicker than deleting a large graph, and leaves no free space."""
        self.driver.close()
        if process := self.server.process():
            process.kill()
            process.wait()
        for kind in ("databases", "transactions"):
            shutil.rmtree(self.server.folder / "data" / kind / "neo4j")
        self.server.start()
        self.__init__(self.server, self.folder)

    def settle(self) -> None:
        """Let the server finish what earlier writes left to do, so that the next contender does not pay for it."""
        process = self.server.process()
        for _ in range(60):
            if not process or process.cpu_percent(0.5) < 10:
                return

    def edges(self, relationship: str) -> pl.DataFrame:
        """The source, target and weight of all relationships of a type between accounts."""
        query = f"""
            MATCH (u:User)-[r:{relationship}]->(v:User)
            RETURN collect(u.id) AS source, collect(v.id) AS target, collect(toFloat(coalesce(r.weight, 1))) AS weight
        """
        return pl.DataFrame(self.cypher(query)[0], {"source": pl.String, "target": pl.String, "weight": pl.Float64})

    def ndcg(self, data: Path, relationship: str = "FRIENDSHIP", follow_backs: bool = True) -> float | None:
        """nDCG@10 of the stored edges against DATA/truth/follows.parquet, if there is such a file."""
        if not (truth := data / "truth/follows.parquet").exists():
            return None
        ids = self.cypher("MATCH (u:User) RETURN collect(u.id) AS id")[0]
        network = Network.of(pl.DataFrame(ids), follows=self.edges("FOLLOWS"))
        split = against_truth(network, pl.read_parquet(truth), follow_backs)
        edges = self.edges(relationship).sort("source", -pl.col("weight"), "target")
        lists = Pairs(network.rows(edges["source"]), network.rows(edges["target"]))
        return float(Outcomes.of(lists[split.is_new(lists)], split.hidden, 10).ndcg.mean())


@contextmanager
def bench(plugins: Iterable[Path] = (), settings: Sequence[str] = (), release: str = RELEASE) -> Iterator[Bench]:
    """An empty Neo4j in a temporary folder. GRAPHREC_HEAP and GRAPHREC_PAGECACHE size it."""
    with tempfile.TemporaryDirectory(prefix="graphrec-benchmark-") as name:
        server = LocalServer(Path(name) / "neo4j", usual_ports=None, release=release)
        for part in ("plugins", "conf"):
            (server.folder / part).mkdir(parents=True)
        for jar in plugins:
            shutil.copy(jar, server.folder / "plugins")
        (server.folder / "conf/local.conf").write_text("\n".join(settings), encoding="utf-8")
        progress("Starting a temporary Neo4j")
        try:
            server.start()
            running = Bench(server, Path(name))
            yield running
            running.driver.close()
        finally:
            if process := server.process():
                process.kill()  # nothing in it is worth a last checkpoint
                process.wait()


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def hardware(release: str) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines() if sys.platform == "linux" else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return (
        f"{next(iter(models), platform.processor() or platform.machine())}, {cores()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}, "
        f"Python {platform.python_version()}, Neo4j {release}"
    )


def table(rows: Sequence[Mapping[str, object]]) -> str:
    """A Markdown table. Its columns are the rows' keys."""
    titles = list(dict.fromkeys(title for row in rows for title in row))
    lines = [titles, ["---"] * len(titles), *([_cell(row.get(title)) for title in titles] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths, strict=False))} |" for line in lines)


def report(*tables: Sequence[Mapping[str, object]], release: str = RELEASE) -> None:
    """Print the tables that have rows, and the hardware."""
    print(*(table(rows) for rows in tables if rows), hardware(release), sep="\n\n", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.{4 if abs(value) < 1 else 2 if abs(value) < 10 else 1}f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
