"""CPU seconds of the terms, the three cosines and each of the papers' methods, without Neo4j.

    python benchmarks/profiles.py FOLDER
    python benchmarks/profiles.py FOLDER --hubs

FOLDER holds follows.parquet and posts.parquet. `--hubs` adds an account that everyone follows, with 20,000 terms,
and one that follows everyone: the times should grow only with what they add. Run it twice: the first run compiles.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer

from graphrec.follow.methods import find_method
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import BLOCK, Ranker
from graphrec.follow.regions import regional_blocks
from graphrec.network import Network

METHODS = ("fof", "cofollowers", "fuzzy", "neural", "twittomender")


def read(folder: Path, hubs: bool) -> Network:
    follows = pl.read_parquet(folder / "follows.parquet").select(source="follower", target="followee")
    posts = pl.read_parquet(folder / "posts.parquet").select("text", account="author")
    ids = pl.concat([follows["source"], follows["target"], posts["account"]]).unique().sort().to_frame("id")
    if hubs:
        star, fan = ids["id"][:2]
        added = ids.select(source="id", target=pl.lit(star)), ids.select(source=pl.lit(fan), target="id")
        follows = pl.concat([follows, *added])
        posts = posts.vstack(pl.DataFrame({"text": [f"word{i}" for i in range(20_000)], "account": star}))
    return Network.of(ids, follows=follows, posts=posts)


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{step:<52}{time.process_time() - start:7.2f} s", flush=True)


def run(network: Network, methods: list[str]) -> None:
    with timed(f"terms of {network.posts.height:,} posts"):
        terms = network.terms
    with timed("  scikit-learn's TfidfVectorizer on them"):
        TfidfVectorizer().fit_transform(network.posts["text"].to_list())
    with timed(f"idfs of {len(terms.vocabulary):,} terms"):
        profiles = Profiles(network)
        profiles.statistics()
    blocks = regional_blocks(network, network.members, BLOCK)
    for name in methods:
        kind, variant = find_method(name)
        with timed(f"{name}: fit, 10 suggestions and 10 ties each"):
            fresh = Profiles(network)
            ranker = Ranker(kind(fresh, kind.fit(fresh), variant), 10, ties=10)
            edges = [ranker.block(block).pairs for block in blocks]
    with timed(f"cosines of the last one's {sum(map(len, edges)):,} edges"):
        for pairs in edges:
            profiles.cosines(pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hubs", action="store_true")
    parser.add_argument("--methods", nargs="+", default=list(METHODS))
    options = parser.parse_args()
    run(read(options.folder, options.hubs), options.methods)


if __name__ == "__main__":
    main()
