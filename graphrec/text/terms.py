"""The terms of each account's posts: words without stop words or slips of the pen, #hashtags and @names."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import hstack, vstack

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.text.function_words import FUNCTION_WORDS
from graphrec.text.spelling import corrections
from graphrec.text.stopwords import stop_words, stop_words_in
from graphrec.text.tokens import count_tokens

_BATCH_BYTES = 48 << 20
_IS_WORD = ~pl.col("term").str.contains("^[#@]")


@dataclass(frozen=True, eq=False)
class Terms:
    counts: Matrix
    """Accounts by terms, in float32, with sorted 32-bit indices."""
    vocabulary: pl.Series
    """The term of each column, in lower case and ascending."""

    def with_rows(self, rows: Array, posts: pl.DataFrame, accounts: int) -> Terms:
        """The counts for `accounts` accounts, with these rows counted anew from `posts`. New terms are left out."""
        rows = np.unique(np.asarray(rows, np.int32))
        posts = posts.filter(pl.col("account").is_in(pl.Series(rows).implode()))
        posts = posts.with_columns(account=np.searchsorted(rows, posts["account"].to_numpy()))
        counts, tokens = _count(posts, len(rows))
        terms = tokens["term"].replace(self._corrections(tokens))
        fresh = _regrouped(counts, _positions(terms, self.vocabulary), len(self.vocabulary))
        empty = matrix(Pairs.union(), (1, len(self.vocabulary)))
        known = self.counts.shape[0]
        order = np.minimum(np.arange(accounts), known)
        order[rows] = known + 1 + np.arange(len(rows))
        return Terms(vstack([self.counts, empty, fresh], format="csr")[order], self.vocabulary)

    def _corrections(self, tokens: pl.DataFrame) -> dict[str, str]:
        """For words outside the vocabulary: the corpus's own slips are among them."""
        unknown = tokens.filter(_positions(tokens["term"], self.vocabulary) < 0)
        unknown = _words(unknown).filter(~pl.col("term").is_in(stop_words(FUNCTION_WORDS)))
        if unknown.is_empty():
            return {}
        known = self.vocabulary.to_frame("term").with_columns(name=True, count=_totals(self.counts))
        return corrections(pl.concat([unknown, known.filter(_IS_WORD)]))


def count_terms(posts: pl.DataFrame, accounts: int) -> Terms:
    """Count the terms in a table of `account` (a row number) and `text`."""
    if posts.is_empty():
        return Terms(matrix(Pairs.union(), (accounts, 0)), pl.Series("term", [], pl.String))
    counts, tokens = _count(posts, accounts)
    words = _words(tokens)
    stop = stop_words_in(dict(words.select("term", "count").iter_rows()))
    slips = {slip: word for slip, word in corrections(words).items() if slip not in stop}
    terms = tokens["term"].replace(slips)
    terms = terms.set(terms.is_in(stop), None)
    columns = (terms.rank("dense").cast(pl.Int32) - 1).fill_null(-1).to_numpy()
    example = np.zeros(columns.max(initial=-1) + 2, np.int64)
    example[columns] = np.arange(len(columns))
    vocabulary = terms.gather(example[:-1])
    return Terms(_regrouped(counts, columns, len(vocabulary)), vocabulary)


def _count(posts: pl.DataFrame, accounts: int) -> tuple[Matrix, pl.DataFrame]:
    """As `count_tokens`, a batch of text at a time, and with each token's total `count`."""
    posts = posts.select("account", "text").sort("account")
    batch = posts["text"].str.len_bytes().cast(pl.Int64).cum_sum().to_numpy() // _BATCH_BYTES
    starts = [0, *(np.flatnonzero(np.diff(batch)) + 1).tolist()]
    parts = [count_tokens(posts[start:end], accounts) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    counts: Matrix = hstack([counts for counts, _ in parts], format="csr")
    return counts, pl.concat([tokens for _, tokens in parts]).with_columns(count=_totals(counts))


def _words(tokens: pl.DataFrame) -> pl.DataFrame:
    return tokens.filter(_IS_WORD).group_by("term").agg(pl.col("name").any(), pl.col("count").sum())


def _totals(counts: Matrix) -> Array:
    return np.bincount(counts.indices, counts.data, counts.shape[1]).astype(np.int64)


def _positions(terms: pl.Series, vocabulary: pl.Series) -> Array:
    """The column of each term, or -1."""
    if vocabulary.is_empty():
        return np.full(len(terms), -1)
    place = vocabulary.search_sorted(terms).clip(upper_bound=len(vocabulary) - 1)
    return np.where(vocabulary.gather(place) == terms, place.cast(pl.Int32), -1)


def _regrouped(counts: Matrix, columns: Array, size: int) -> Matrix:
    """Each column added to the new column that `columns` names; -1 drops it."""
    kept = np.flatnonzero(columns >= 0)
    merged = counts @ matrix(Pairs(kept, columns[kept]), (len(columns), size))
    return merged.tocsc().tocsr()  # sorts the indices in linear time
