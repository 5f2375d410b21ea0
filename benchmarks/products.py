"""Time cold-start products: the import with its training, and warm requests of 200 posts.

    python benchmarks/products.py DATA/bestbuy DATA/congress [--products 500000]

The first folder holds products.csv, and the second posts.parquet, whose posts should be about other things.
With --products, the catalogue is grown to that size from its own descriptions, with ten times the categories.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from harness import bench, progress, report

from graphrec import GraphRec
from graphrec.jobs.products import open_shop
from graphrec.products.votes import Voting

NEED = "My old headphones died, need new noise cancelling ones"
POSTS, REQUESTS, BRANCHES = 200, 50, 10


def grown(products: pl.DataFrame, size: int) -> pl.DataFrame:
    """Each new product joins two descriptions of one category and a model number. Its leaf is one of ten copies."""
    rng = np.random.default_rng(0)
    rows = products[rng.integers(len(products), size=size)].with_columns(
        id=pl.int_range(size).cast(pl.String),
        code=pl.Series(rng.integers(size // 5, size=size)),
        branch=pl.Series(rng.integers(BRANCHES, size=size)),
    )
    other = pl.col("description").shuffle(seed=0).over("category")
    return rows.select(
        "id",
        name=pl.format("{} X{}", pl.col("name").fill_null(""), "code"),
        description=pl.format("{}; {}", "description", other),
        category=pl.format("{} (S{})", "category", "branch"),
    )


def warm(name: str, request: Callable[[int], object]) -> dict[str, object]:
    """The first half of the requests warms up. No request is repeated."""
    progress(name)
    walls, cpus = [], []
    for number in range(2 * REQUESTS):
        wall, cpu = time.perf_counter(), time.process_time()
        request(number)
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    median, slow = np.percentile(walls[REQUESTS:], [50, 95])
    return {"200 posts": name, "median ms": median, "95th percentile": slow, "CPU ms": np.median(cpus[REQUESTS:])}


def abstention(graph: GraphRec, posts: Sequence[str]) -> dict[str, object]:
    """The need is put among fifty posts, as many times as they allow."""
    catalogue = open_shop(graph._db, "svm").catalogue
    votes = Voting(catalogue, catalogue.level(None), "svm").poll(posts).votes
    fifties = [posts[start : start + 50] for start in range(0, len(posts) - 49, 50)]
    first = [graph.products(text=[*fifty, NEED], k=1)[:1] for fifty in fifties]
    return {
        "posts": len(posts),
        "cast no vote": 1 - len(votes) / len(posts),
        "fifty give no list": np.mean([not graph.products(text=fifty, k=1) for fifty in fifties]),
        "headphones first": np.mean([any("Headphones" in (row.category or "") for row in rows) for rows in first]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("posts", type=Path)
    parser.add_argument("--products", type=int)
    arguments = parser.parse_args()
    products = pl.read_csv(arguments.catalogue / "products.csv", infer_schema=False)
    posts = pl.read_parquet(arguments.posts / "posts.parquet", columns=["text"])["text"].drop_nulls()
    posts = posts.sample(wanted := 2 * POSTS * REQUESTS, with_replacement=len(posts) < wanted, seed=0).to_list()
    visitors = [[*posts[number * POSTS : (number + 1) * POSTS - 1], NEED] for number in range(2 * REQUESTS)]
    adverts = products["description"].drop_nulls().sample(wanted, with_replacement=True, seed=0).to_list()
    with bench() as b:
        (grown(products, arguments.products) if arguments.products else products).write_parquet(
            file := b.folder / "products.parquet"
        )
        commands = [{"command": "import, with training", **b.graphrec("import", file).cells}]
        commands.append({"command": "products --text", **b.graphrec("products", "--text", NEED).cells})
        with b.connect() as graph:
            written = [(str(number), text) for number, texts in enumerate(visitors) for text in texts]
            graph.load(posts=pl.DataFrame(written, ["author", "text"], orient="row"))
            b.settle()
            requests = [
                warm("a visitor", lambda number: graph.products(text=visitors[number])),
                warm("an account", lambda number: graph.products(str(number))),
                warm("a visitor, all about products", lambda at: graph.products(text=adverts[at :: 2 * REQUESTS])),
            ]
            report(commands, requests, [abstention(graph, posts)])


if __name__ == "__main__":
    main()
