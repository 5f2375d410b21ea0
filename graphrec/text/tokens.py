"""From posts to counts of tokens. Text repeats itself, so only its distinct chunks meet the regular expressions."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.kernel import kernel
from graphrec.text.entities import HASHTAG, LOOKALIKE, MENTION

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}&&\w]"
"""Scripts without spaces between words. Each two adjacent characters count as a word."""
_LETTER = rf"[\w--{_UNSPACED}--\p{{Variation_Selector}}]"
_TOKEN = rf"{HASHTAG}|{MENTION}|{_UNSPACED}+|{_LETTER}+(?:['’]{_LETTER}+)*"
_NO_TEXT = rf"{LOOKALIKE}|&(?:amp|lt|gt|quot);"
_CLITIC = r"^(?:[cdjlmnst]|qu|un|[dn]ell|[ad]+ll)'|'s$"
_SPACE = 32
_URL_START = np.frombuffer(b"https://", np.uint8)


def count_tokens(posts: pl.DataFrame, accounts: int) -> tuple[Matrix, pl.DataFrame]:
    """Accounts by tokens, and for each column its lower-case `term` and whether it was capitalised, as a `name`.

    The posts are sorted by account. A term may have several columns.
    """
    text = np.frombuffer(posts["text"].str.join(" ").cast(pl.Binary).item() + b" ", np.uint8)
    ends = np.cumsum(posts["text"].str.len_bytes().to_numpy().astype(np.int64) + 1)
    chunks, seen, distinct = _number_chunks(text, ends, int(np.count_nonzero(text <= _SPACE)))
    starts = seen[np.searchsorted(posts["account"].to_numpy(), np.arange(accounts + 1))]
    spelled = pl.Series("token", [distinct.tobytes()]).cast(pl.String).str.split(" ").explode()
    used = csr_array((np.ones(len(chunks), np.float32), chunks, starts), shape=(accounts, len(spelled)))
    tokens = _tokens(spelled)
    held = Pairs(tokens["chunk"].to_numpy(), np.arange(tokens.height))
    return used @ matrix(held, (len(spelled), tokens.height)), tokens.drop("chunk")


def _tokens(chunks: pl.Series) -> pl.DataFrame:
    token, term = pl.col("token"), pl.col("term")
    found = chunks.str.replace_all(_NO_TEXT, " ").str.extract_all(_TOKEN).to_frame().with_row_index("chunk")
    found = found.explode("token").drop_nulls().select("chunk", token.str.normalize("NFKC"))
    found = found.with_columns(term=token.str.to_lowercase()).select("chunk", term, name=term != token)
    entities = found["term"].str.contains("^[#@]")
    words = found.filter(~entities)
    unspaced = words["term"].str.contains(f"^{_UNSPACED}")
    spaced = words.filter(~unspaced).with_columns(term.str.replace_all("’", "'").str.replace_all(_CLITIC, ""))
    spaced = spaced.filter(term.str.contains(r"\p{L}.|.\p{L}"))
    return pl.concat([found.filter(entities), spaced, _character_pairs(words.filter(unspaced))])


def _character_pairs(runs: pl.DataFrame) -> pl.DataFrame:
    term, run = pl.col("term"), pl.col("run")
    characters = runs.with_row_index("run").with_columns(term.str.split("")).explode("term")
    first, last = run.ne_missing(run.shift(1)), run.ne_missing(run.shift(-1))
    paired = characters.with_columns(pl.when(last).then(term).otherwise(term + term.shift(-1)))
    return paired.filter(first | ~last).drop("run")


@kernel
def _number_chunks(text: Array, ends: Array, most: int) -> tuple[Array, Array, Array]:
    """Split at white space and number the chunks, knowing them by a 64-bit FNV hash. Plain URLs are passed over.

    Returns each chunk's number, how many chunks precede each post, and the distinct ones with spaces between.
    """
    bits = int(np.log2(most)) + 2
    slots, mask = np.zeros(1 << bits, np.uint32), (1 << bits) - 1
    digests, chunks = np.empty(most + 1, np.uint64), np.empty(most, np.int32)
    seen, distinct = np.zeros(len(ends) + 1, np.int32), np.empty(len(text), np.uint8)
    count, known, size, at = 0, 0, 0, 0
    for post in range(len(ends)):
        while at < ends[post]:
            start, digest, highest = at, np.uint64(0xCBF29CE484222325), 0
            while text[np.uint64(at)] > _SPACE:
                byte = text[np.uint64(at)]
                digest = (digest ^ np.uint64(byte)) * np.uint64(0x100000001B3)
                highest |= byte
                at += 1
            at += 1
            matched = 0
            while matched < len(_URL_START) and text[start + matched] == _URL_START[matched]:
                matched += 1
            if at == start + 1 or (matched == len(_URL_START) and highest < 128):
                continue
            slot = np.int64(digest * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - bits))
            while slots[slot] and digests[slots[slot]] != digest:
                slot = (slot + 1) & mask
            if not slots[slot]:
                known += 1
                slots[slot], digests[known] = known, digest
                for i in range(start, at):
                    distinct[size] = max(text[i], _SPACE)
                    size += 1
            chunks[count] = slots[slot] - 1
            count += 1
        seen[post + 1] = count
    return chunks[:count], seen, distinct[:size]
