"""Interests and their rules."""

from graphrec.api.client import Client
from graphrec.errors import InputError
from graphrec.results.interests import Interest, InterestEvaluation, LexiconEntry, Merge, Rule
from graphrec.results.rows import Rows
lazy from graphrec.ingest.reading import read_table
lazy from graphrec.interests.rules import Thresholds
lazy from graphrec.jobs.interest_evaluation import evaluate_interests
lazy from graphrec.jobs.interest_list import interests
lazy from graphrec.jobs.rules import rules
lazy from graphrec.jobs.word_lists import lexicon, merges, set_words
lazy from graphrec.store.accounts import User


class InterestCalls(Client):
    def interests(self, user: User) -> Rows[Interest]:
        """An account's interests with their evidence: the declared, then those that a refresh mined or suggested."""
        return interests(self._db, user)

    def rules(
        self,
        support: float | None = None,
        confidence: float = 0.2,
        *,
        lift: float = 0.0,
        antecedents: int | None = None,
        dry_run: bool = False,
    ) -> Rows[Rule]:
        """Mine the association rules among interests, highest lift first, and store them in place of the last.

        `support`, `confidence` and `lift` are the least that a rule may have, `antecedents` the most. Without a
        support, one is found that gives up to 5,000 rules. Later refreshes keep to these thresholds.
        """
        return rules(self._db, Thresholds(support, confidence, lift, antecedents), store=not dry_run)

    def synonyms(self, source: object = None, *, clear: bool = False) -> Rows[Merge]:
        """The declared spellings that count as another interest, after any change to your synonyms.

        `source`, a file or data frame of `spelling` and `interest`, replaces your synonyms; `clear` removes them.
        A row whose two cells are equal keeps that spelling apart.
        """
        set_words(self._db, "synonyms", source, alone=False, clear=clear)
        return merges(self._db)

    def lexicon(self, source: object = None, *, replace: bool = False, clear: bool = False) -> Rows[LexiconEntry]:
        """The words that mention each interest, after any change to your own lexicon.

        `source`, a file or data frame of `interest` and `words`, becomes your lexicon. It extends the one that ships
        with graphrec, or with `replace` stands in its place. `clear` removes yours.
        """
        set_words(self._db, "lexicon", source, alone=replace, clear=clear)
        return lexicon(self._db)

    def evaluate_interests(self, truth: object = None, k: int = 3, seed: int = 0) -> InterestEvaluation:
        """Test mining as the paper does, and how often a hidden interest is among an account's first `k` suggestions.

        One declared interest an account is hidden, unless `truth`, a file or data frame of `user` and `interest`,
        holds the hidden ones. Nothing in the database changes.
        """
        if k < 1 or seed < 0:
            raise InputError(f"k must be 1 or more, and seed 0 or more, not {k} and {seed}.")
        return evaluate_interests(self._db, None if truth is None else read_table(truth, "interests"), k, seed)
