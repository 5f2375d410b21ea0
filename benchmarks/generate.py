"""Write a seeded, synthetic social graph as Parquet tables that `graphrec import` reads.

    python benchmarks/generate.py FOLDER --preset paper
    python benchmarks/generate.py FOLDER --accounts 20000 --follows 400000 --tweets 50000 --hub-followers 1000000

Degrees and community sizes are heavy-tailed, follows close triangles and are often returned, and words follow
Zipf's law with a topic for each community. FOLDER/truth holds further follows, hidden, and the communities.
"""

import argparse
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs


@dataclass(frozen=True)
class Size:
    accounts: int
    follows: int
    tweets: int


PRESETS = {
    "small": Size(2_000, 40_000, 20_000),
    "paper": Size(6_000, 300_000, 2_000_000),  # the accounts and tweets of Rodríguez, Torres and Garza
    "ego": Size(80_000, 1_600_000, 70_000),  # SNAP's ego-twitter
    "ego10": Size(800_000, 16_000_000, 700_000),
}
HIDDEN = 0.1
WORDS, TOPIC_WORDS = 100_000, 200
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aiou"]
FIRST_SECOND, SECONDS = 1_700_000_000, 365 * 86_400


class Society:
    """Accounts in communities of consecutive rows, each with a pull on followers and an urge to follow and post."""

    def __init__(self, accounts: int, rng: np.random.Generator) -> None:
        self.size, self.rng = accounts, rng
        ends = np.cumsum(np.minimum(30 * (1 + rng.pareto(1.3, accounts)), max(30, min(3_000, accounts / 10))))
        self.bounds = np.concatenate([[0], ends[ends < accounts], [accounts]]).astype(np.int64)
        self.community = np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))
        self.fame = np.concatenate([[0], np.cumsum(np.minimum(1 + rng.pareto(1.2, accounts), accounts / 50 + 1))])
        self.urge = rng.lognormal(0, 1, accounts)

    def actors(self, count: int) -> Array:
        """Accounts drawn by their urge, ascending."""
        return np.repeat(np.arange(self.size), self.rng.multinomial(count, self.urge / self.urge.sum()))

    def noticed_by(self, actors: Array, at_home: float) -> Array:
        """For each actor an account drawn by fame: from its community with the given chance, else from all."""
        home, community = self.rng.random(len(actors)) < at_home, self.community[actors]
        low = np.where(home, self.fame[self.bounds[community]], 0)
        high = np.where(home, self.fame[self.bounds[community + 1]], self.fame[-1])
        return np.searchsorted(self.fame[:-1], self.rng.uniform(low, high), side="right") - 1

    def follows(self, count: int) -> Pairs:
        """Distinct follows in random order, grown in rounds: by fame, by closing triangles and by following back."""
        rng, links = self.rng, Pairs.union()
        while len(links) < count:
            actors = self.actors(count // 6 + 10)
            parts = [links, Pairs(actors, self.noticed_by(actors, at_home=0.8))]
            if len(links):
                starts = np.searchsorted(links.source, np.arange(self.size + 1))
                first = links[np.sort(rng.integers(len(links), size=count // 6))]
                first = first[np.diff(starts)[first.target] > 0]
                second = rng.integers(starts[first.target], starts[first.target + 1])
                returned = links[rng.integers(len(links), size=count // 20)]
                parts += [Pairs(first.source, links.target[second]), Pairs(returned.target, returned.source)]
            links = Pairs.union(*parts)
            links = links[links.source != links.target]
        return links[rng.permutation(len(links))[:count]]

    def texts(self, authors: Array, vocabulary: pl.Series) -> pl.Series:
        """A tweet for each author. The vocabulary holds the words, then the same as hashtags, then the @handles."""
        rng = self.rng
        lengths = 3 + rng.poisson(9, len(authors))
        writer = np.repeat(authors, lengths)
        kind = rng.random(len(writer))
        topical, tagged, mention = kind < 0.3, kind < 0.04, kind > 0.98
        rank = (np.where(topical, TOPIC_WORDS, WORDS) ** rng.random(len(writer))).astype(np.int64) - 1
        token = np.where(topical, (self.community[writer] * 7_919 + rank * 104_729 + 1_000) % WORDS, rank)
        token[tagged] += WORDS
        token[mention] = 2 * WORDS + self.noticed_by(writer[mention], at_home=0.7)
        words = pl.DataFrame({"tweet": np.repeat(np.arange(len(authors)), lengths), "word": vocabulary.gather(token)})
        return words.set_sorted("tweet").group_by("tweet", maintain_order=True).agg("word")["word"].list.join(" ")


def spell(number: int) -> str:
    """A word of its own for each number; small numbers get short ones."""
    rest, last = divmod(number, len(SYLLABLES))
    return (spell(rest) if rest else "z") + SYLLABLES[last]


def generate(folder: Path, size: Size, seed: int = 0, hub_followers: int = 0, hub_followees: int = 0) -> None:
    """Write the tables. A hub that needs more accounts than there are gets new ones, which have no other links."""
    drawn = round(size.follows / (1 - HIDDEN))
    if min(size.accounts - 2, size.follows, size.tweets) < 0 or drawn > size.accounts**2 / 4:
        raise SystemExit("Give at least 2 accounts, and follows between 0 and a fifth of all pairs of accounts.")
    rng = np.random.default_rng(seed)
    society = Society(size.accounts, rng)
    total = max(size.accounts, hub_followers + 1, hub_followees + 1)
    ids = pl.Series(rng.permutation(total) + 1).cast(pl.String)
    users = pl.DataFrame({"id": ids, "handle": "user" + ids})

    links = society.follows(drawn)
    fans = Pairs(rng.permutation(np.arange(1, total))[:hub_followers], np.zeros(hub_followers, np.int64))
    idols = Pairs(np.ones(hub_followees, np.int64), rng.permutation(np.delete(np.arange(total), 1))[:hub_followees])
    known, hidden = Pairs.union(links[: size.follows], fans, idols), Pairs.union(links[size.follows :])
    hidden = hidden[~np.isin(hidden.keys, Pairs.union(fans, idols).keys)]

    (folder / "truth").mkdir(parents=True, exist_ok=True)
    users.write_parquet(folder / "users.parquet")
    for name, pairs in (("follows", known), ("truth/follows", hidden)):
        table = pl.DataFrame({"follower": ids.gather(pairs.source), "followee": ids.gather(pairs.target)})
        table.write_parquet(folder / f"{name}.parquet")
    groups = pl.DataFrame({"group": pl.Series(society.community).cast(pl.String), "user": ids[: size.accounts]})
    groups.write_parquet(folder / "truth/groups.parquet")

    (folder / "posts.parquet").unlink(missing_ok=True)
    if size.tweets:
        words = pl.Series([spell(number) for number in range(WORDS)])
        vocabulary = pl.concat([words, "#" + words, "@" + users["handle"]], rechunk=True)
        authors = society.actors(size.tweets)
        parts = np.array_split(authors, size.tweets // 200_000 + 1)
        seconds = pl.Series(FIRST_SECOND + rng.integers(SECONDS, size=size.tweets))
        posts = {
            "id": "t" + pl.int_range(size.tweets, eager=True).cast(pl.String),
            "author": ids.gather(authors),
            "text": pl.concat([society.texts(part, vocabulary) for part in parts]),
            "created_at": pl.from_epoch(seconds).dt.replace_time_zone("UTC"),
        }
        pl.DataFrame(posts).write_parquet(folder / "posts.parquet")
    print(f"{folder}: {total:,} accounts, {len(known):,} follows (+{len(hidden):,} hidden), {size.tweets:,} tweets")
    if hub_followers or hub_followees:
        print(f"Hubs: {ids[0]} gained {hub_followers:,} followers, {ids[1]} gained {hub_followees:,} followees")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--preset", choices=PRESETS, default="small")
    for field in fields(Size):
        parser.add_argument(f"--{field.name}", type=int, help="in place of the preset's number")
    parser.add_argument("--hub-followers", type=int, default=0, metavar="N", help="give one account N followers")
    parser.add_argument("--hub-followees", type=int, default=0, metavar="N", help="let one account follow N others")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    given = {field.name: value for field in fields(Size) if (value := getattr(args, field.name)) is not None}
    generate(args.folder, replace(PRESETS[args.preset], **given), args.seed, args.hub_followers, args.hub_followees)


if __name__ == "__main__":
    main()
