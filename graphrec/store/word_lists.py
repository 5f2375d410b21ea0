"""The user's synonyms and lexicon. They are the user's data: no import, refresh or clean removes them."""

from dataclasses import dataclass
from typing import Literal

from graphrec.store.database import Database

Kind = Literal["synonyms", "lexicon"]


@dataclass(frozen=True)
class WordList:
    pairs: tuple[tuple[str, str], ...] = ()
    alone: bool = False
    """Whether it stands in place of the list that ships with graphrec."""


def read_word_lists(db: Database) -> dict[Kind, WordList]:
    lists: dict[Kind, WordList] = {"synonyms": WordList(), "lexicon": WordList()}
    for row in db.rows("interests/words"):
        lists[row["kind"]] = WordList(tuple(zip(row["left"], row["right"], strict=True)), row["alone"])
    return lists


def save_word_list(db: Database, kind: Kind, words: WordList) -> None:
    left, right = ([pair[side] for pair in words.pairs] for side in (0, 1))
    db.change("interests/set_words", kind=kind, left=left, right=right, alone=words.alone)
