"""What accounts declare, under merged names: where rules, suggestions and their evaluation all start."""

from dataclasses import dataclass
from hashlib import sha256

import polars as pl

from graphrec.arrays import Matrix
from graphrec.interests.lexicon import lexicon_of, shipped
from graphrec.interests.vocabulary import Vocabulary
from graphrec.store.database import Database
from graphrec.store.interests import read_declared
from graphrec.store.word_lists import WordList, read_word_lists


@dataclass(frozen=True)
class Declarations:
    table: pl.DataFrame
    """Each `id` with each `spelling`, in order."""
    vocabulary: Vocabulary
    ids: pl.Series
    baskets: Matrix
    """These ids by the vocabulary's interests."""

    @property
    def merged(self) -> dict[str, str]:
        """The declared spellings that are not their interest's name."""
        names, columns = self.vocabulary.names, self.vocabulary.columns
        return {old: new for old in self.table["spelling"].unique() if (new := names[columns[old]]) != old}

    def digest(self) -> str:
        return sha256(
            f"{self.table.write_csv()}{self.vocabulary.names}{self.vocabulary.phrases}{sorted(self.merged.items())}".encode()
        ).hexdigest()


def read_declarations(db: Database) -> Declarations:
    table, lists = read_declared(db), read_word_lists(db)
    lexicon = lexicon_in_use(lists["lexicon"])
    vocabulary = Vocabulary.of(table["spelling"], lexicon, shipped("synonyms"), lists["synonyms"].pairs)
    ids = table["id"].unique(maintain_order=True)
    return Declarations(table, vocabulary, ids, vocabulary.baskets(table["id"].rle_id(), table["spelling"], len(ids)))


def lexicon_in_use(own: WordList) -> dict[str, list[str]]:
    return lexicon_of([*([] if own.alone else shipped("interests")), *own.pairs])
