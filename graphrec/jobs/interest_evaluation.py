"""Measuring mined and suggested interests against the declared ones. Nothing is written."""

import numpy as np
import polars as pl
from scipy.sparse import vstack

from graphrec.arrays import Matrix, Pairs, matrix
from graphrec.errors import InputError, NotReadyError
from graphrec.interests.evaluation import mining_tests, suggestion_tests
from graphrec.interests.mentions import count_mentions
from graphrec.interests.spellings import key
from graphrec.interests.suggestions import hide_one
from graphrec.jobs.declarations import Declarations, read_declarations
from graphrec.results.interests import InterestEvaluation
from graphrec.results.rows import Rows
from graphrec.store.database import Database
from graphrec.store.network import read_network


def evaluate_interests(db: Database, truth: pl.DataFrame | None, k: int, seed: int) -> InterestEvaluation:
    """`truth` has a `user` and an `interest` that it has not declared."""
    declared, rng = read_declarations(db), np.random.default_rng(seed)
    if not declared.baskets.nnz:
        raise NotReadyError("No account declares interests, so there is nothing to test. Import an `interests` table.")
    known, hidden = _hide(declared.baskets, rng) if truth is None else (declared.baskets, _hidden(declared, truth))
    mentions = _mentions(db, declared)
    tested = int(np.count_nonzero(np.diff(mentions.indptr)))
    unmined = "No account both declares interests and mentions any, so the paper's tests are left out."
    unhidden = "No account declares two interests, so none could be hidden."
    return InterestEvaluation(
        tested,
        Rows(mining_tests(declared.baskets, mentions, rng)) if tested else Rows(notes=[unmined]),
        len(hidden),
        k,
        Rows(suggestion_tests(known, declared.vocabulary.names, hidden, k)) if len(hidden) else Rows(notes=[unhidden]),
    )


def _hide(baskets: Matrix, rng: np.random.Generator) -> tuple[Matrix, Pairs]:
    """One interest of each account that has several. The rows change places."""
    several = np.diff(baskets.indptr) > 1
    rest, hidden = hide_one(baskets[np.flatnonzero(several)], rng)
    return vstack([rest, baskets[np.flatnonzero(~several)]], format="csr"), Pairs(np.arange(len(hidden)), hidden)


def _hidden(declared: Declarations, truth: pl.DataFrame) -> Pairs:
    truth = truth.unique(["user", "interest"]).join(declared.ids.to_frame("user").with_row_index(), on="user")
    if not truth.height:
        raise InputError("The truth names no account that declares interests in this database. Check its ids.")
    columns = declared.vocabulary.columns
    inflected = {key(spelling): column for spelling, column in sorted(columns.items())}
    hidden = [columns.get(name, inflected.get(key(name), -1)) for name in truth["interest"]]
    return Pairs(truth["index"].to_numpy(), np.array(hidden))


def _mentions(db: Database, declared: Declarations) -> Matrix:
    if not db.one("network/counts")["posts"]:
        return matrix(Pairs.union(), declared.baskets.shape)
    network = read_network(db)
    posts = network.posts.select("text", id=network.ids.gather(network.posts["account"]))
    posts = posts.join(declared.ids.to_frame("id").with_row_index("account"), on="id")
    return count_mentions(posts, declared.vocabulary.phrases, declared.baskets.shape)
