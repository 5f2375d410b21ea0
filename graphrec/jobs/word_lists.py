"""Loading and listing the user's synonyms and lexicon."""

import logging
from collections.abc import Iterator

from graphrec.errors import InputError
from graphrec.ingest.cells import ITEM
from graphrec.ingest.side_tables import read_side_table
from graphrec.interests.spellings import fold
from graphrec.jobs.declarations import lexicon_in_use, read_declarations
from graphrec.results.interests import LexiconEntry, Merge
from graphrec.results.rows import Rows
from graphrec.store.database import Database
from graphrec.store.lock import locked
from graphrec.store.schema import prepare
from graphrec.store.word_lists import Kind, WordList, read_word_lists, save_word_list

_INTEREST = ("interest", "interests", "canonical", "topic", "name")
_TITLES: dict[Kind, tuple[tuple[str, ...], ...]] = {
    "synonyms": (("spelling", "synonym", "alias", "variant"), _INTEREST),
    "lexicon": (_INTEREST, ("words", "word", "phrases", "phrase", "keywords", "keyword", "terms", "term")),
}
_LONGEST = 200
log = logging.getLogger(__name__)


def set_words(db: Database, kind: Kind, source: object, alone: bool, clear: bool) -> None:
    if clear and source is not None:
        raise InputError(f"Give either a file of {kind} or --clear, not both.")
    if alone and source is None:
        raise InputError("Name the file that is to replace graphrec's lexicon.")
    if source is not None or clear:
        words = WordList() if clear else WordList(tuple(dict.fromkeys(_pairs(source, kind))), alone)
        prepare(db)
        with locked(db, "refresh"):
            save_word_list(db, kind, words)
        log.info("Stored results follow the %s from the next `graphrec refresh`", kind)


def merges(db: Database) -> Rows[Merge]:
    declared = read_declarations(db)
    counts = dict(declared.table["spelling"].value_counts().iter_rows())
    found = [Merge(spelling, interest, counts[spelling]) for spelling, interest in declared.merged.items()]
    notes = [] if found else ["No declared spelling is merged into another."]
    return Rows(sorted(found, key=lambda merge: (-merge.accounts, merge.spelling)), notes)


def lexicon(db: Database) -> Rows[LexiconEntry]:
    entries = lexicon_in_use(read_word_lists(db)["lexicon"])
    return Rows(LexiconEntry(interest, tuple(words)) for interest, words in entries.items())


def _pairs(source: object, kind: Kind) -> Iterator[tuple[str, str]]:
    def columns(titles: list[str]) -> list[str]:
        return [found[0] for names in _TITLES[kind] if (found := [name for name in names if name in titles])]

    meant: dict[str, str] = {}
    wanted = f"{kind} under the header {','.join(names[0] for names in _TITLES[kind])}"
    for path, batch in read_side_table(source, lambda titles: len(columns(titles)) == 2, wanted):
        for line, left, right in batch.select("line", *columns(batch.columns)).fill_null("").iter_rows():
            if not left or not (right or kind == "lexicon"):
                raise InputError(f"{path}, line {line}, has an empty cell. Fill it in, or remove the line.")
            if len(right if kind == "synonyms" else left) > _LONGEST:
                raise InputError(f"{path}, line {line}, names an interest of over {_LONGEST} characters. Shorten it.")
            if kind == "synonyms" and fold(first := meant.setdefault(fold(left), right)) != fold(right):
                raise InputError(f"{path}, line {line}, makes {left!r} mean both {first!r} and {right!r}. Keep one.")
            yield left, right.replace(ITEM, ";")
