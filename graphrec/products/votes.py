"""The paper's online process up to equation 4: each post is classified, and votes for that category."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs, rows_of
from graphrec.products import tfidf
from graphrec.products.catalogue import Catalogue
from graphrec.products.evidence import overall
from graphrec.products.stance import stance
from graphrec.products.taxonomy import Level
from graphrec.products.words import Bag

_NEED = 2.0
"""What a stated need adds to the log odds of a mention. A post votes when its log odds are above 0."""
_NEED_WEIGHT = 3.0
SURE = 6.0
"""From these log odds on, a vote has its full weight."""
_CONTENDERS = 1.5
"""For talk, the classifier chooses among the categories whose log odds are this close to the best. It has only seen
products, and left alone it would let a post's everyday words outvote the one word that names a thing."""
_COPY_CONTENDERS = 6.0
_BLOCK = 1 << 21
"""Posts times leaves, at a time."""


class Vote(NamedTuple):
    post: int
    """The position among the texts."""
    category: int
    weight: float
    terms: Array
    values: Array
    """The telling words' part of the post's tf-idf vector, which has length 1 with the others."""

    def of(self, post: int) -> Vote:
        return Vote(post, *self[1:])


@dataclass(frozen=True)
class Poll:
    votes: list[Vote]
    rejections: dict[int, int]
    """The category that a post rejects, by the post's position."""


@dataclass(frozen=True)
class Voting:
    catalogue: Catalogue
    level: Level
    classifier: str

    def poll(self, texts: Sequence[str]) -> Poll:
        """The votes of the texts that are about something in the catalogue and do not reject it."""
        size = max(_BLOCK // len(self.catalogue.paths), 1)
        if len(texts) <= size:
            return self._poll(texts)
        polls = {start: self._poll(texts[start : start + size]) for start in range(0, len(texts), size)}
        return Poll(
            [vote.of(start + vote.post) for start, poll in polls.items() for vote in poll.votes],
            {start + post: category for start, poll in polls.items() for post, category in poll.rejections.items()},
        )

    def _poll(self, texts: Sequence[str]) -> Poll:
        # Patterns are slow, so they only see the posts that could pass if they stated a need.
        words, mention, copy = self._read(texts)
        hopeful = np.flatnonzero(np.maximum(overall(mention) + _NEED, copy) > 0).tolist()
        stances = {post: stance(texts[post]) for post in hopeful}
        whole = np.array([post for post, said in stances.items() if not said.rejected], int)
        need = np.array([stances[post].need for post in whole], bool)
        votes = self._votes(whole.tolist(), words.take(whole), mention[whole], copy[whole], need)
        if not (parted := {post: said for post, said in stances.items() if said.rejected}):
            return Poll(votes, {})
        need = np.array([said.need for said in parted.values()])
        refusals = self._votes(list(parted), *self._read([said.rejected for said in parted.values()]), need & False)
        rejections = {vote.post: vote.category for vote in refusals}
        for vote in self._votes(list(parted), *self._read([said.kept for said in parted.values()]), need):
            if parted[vote.post].need or rejections.get(vote.post) != vote.category:
                votes.append(vote)
        return Poll(sorted(votes, key=lambda vote: vote.post), rejections)

    def _votes(self, posts: list[int], words: Bag, mention: Array, copy: Array, need: Array) -> list[Vote]:
        talk = overall(mention) + _NEED * need
        rows = np.flatnonzero(np.maximum(talk, copy) > 0)
        if not len(rows):
            return []
        weights = (np.maximum(talk, copy) / SURE).clip(max=1) * np.where(need, _NEED_WEIGHT, 1)
        words, mention, is_copy = words.take(rows), mention[rows], (copy > talk)[rows]
        categories = self._classify(words, mention, is_copy)
        leaves = np.where(self.level.of_leaf == categories[:, None], mention, -np.inf).argmax(axis=1)
        vectors = self._telling(words, leaves, is_copy)
        cast = zip(rows.tolist(), categories.tolist(), weights[rows].tolist(), strict=True)
        return [
            Vote(posts[row], category, weight, vectors.indices[start:end], vectors.data[start:end])
            for (row, category, weight), (start, end) in zip(cast, pairwise(vectors.indptr.tolist()), strict=True)
            if end > start
        ]

    def _read(self, texts: Sequence[str]) -> tuple[Bag, Array, Array]:
        """The texts' content words, their log odds of mentioning each leaf, and those of being catalogue copy."""
        words = self.catalogue.vocabulary.bag(texts)
        content = words.content()
        return content, self.catalogue.mentions.odds(content), overall(self.catalogue.copy.odds(words))

    def _classify(self, words: Bag, mention: Array, is_copy: Array) -> Array:
        odds = self.level.best(mention)
        contends = odds >= (odds.max(axis=1) - np.where(is_copy, _COPY_CONTENDERS, _CONTENDERS))[:, None]
        scores = np.where(contends, self.catalogue.scores(self.classifier, self.level, words), -np.inf)
        return np.asarray(np.where(scores == scores.max(axis=1, keepdims=True), odds, -np.inf).argmax(axis=1))

    def _telling(self, words: Bag, leaves: Array, is_copy: Array) -> Matrix:
        """The tf-idf vectors. Of talk, only the words that speak for the leaf or for the shop as a whole are kept."""
        vectors = tfidf.vectors(words.counts(len(self.catalogue.idf)), self.catalogue.idf)
        row, term = rows_of(vectors), vectors.indices
        gain = Pairs(term, leaves[row]).values(self.catalogue.mentions.gains)
        vectors.data *= is_copy[row] | (gain > 0) | self.catalogue.shop_words[term]
        vectors.eliminate_zeros()
        return vectors
