"""Merging the spellings of an interest under the most frequent one. When in doubt, two names stay apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

Synonyms = Sequence[tuple[str, str]]
"""Each a spelling and the interest that it means."""

_PADDING = re.compile(
    r"^(?:(?:the|good|great|nice|watching|playing(?! cards)|listening to|going to|new(?= tech))\s+)+(?=\w{3})"
)
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_IGNORED = re.compile(r"(?<!\d)\.|\.(?!\d)|[-\s_'’\"“”/,:;!?()–—\ufe0f]|^#")
_ENDING = re.compile(r"(?:(?<=[^aeiou])(?:ies|ie|y)|e?s|e)?$")
_OWN_MEANING = re.compile(
    r"(?:(?:account|act|bank|book|bowl|box|build|cloth|curl|dat|engineer|fenc|fish|hous|market|park|programm|row|shipp"
    r"|train|wedd|spell|min|iron|fast|truck|hedg)ing"
    r"|(?:new|physic|window|aid|glasse|rail|blue|arm|custom|jean|dart|good|short|spirit|checker)s)$"
)
"""Endings that make another thing of a word: training is not trains, nor the blues a colour."""
_LOOK_ALIKE = frozenset({"desert", "dessert", "dairy", "diary", "marital", "martial", "trail", "trial"})
_stemmer = Stemmer.Stemmer("english")


def fold(name: str) -> str:
    """A name in lower case, with single spaces and without Latin accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(unicodedata.normalize("NFC", bare).split())


def key(name: str) -> str:
    """What the inflections of a name share.

    A stemmer alone also joins animals, anime and animation, so what is left of a name without -s and -ing must agree.
    """
    spaced = _PADDING.sub("", fold(name)).replace("&", "and")
    letters = _IGNORED.sub("", spaced) or spaced
    if len(letters) <= 3 or not letters.isascii() or _OWN_MEANING.match(spaced.rpartition(" ")[2]):
        return f"{letters} {letters}"
    stem = re.sub(r"(.)\1$", r"\1", _ENDING.sub("", re.sub("ings?$", "", letters), count=1))
    return f"{stem} {_stemmer.stemWord(letters)}"


def merge_spellings(
    counts: Mapping[str, int], words: Collection[str] = (), aliases: Synonyms = (), synonyms: Synonyms = ()
) -> dict[str, str]:
    """The interest that each spelling in `counts` means.

    `words` are known to be spelled right. `aliases` only join two names, whereas the user's `synonyms` also name the
    result and override all else; one that equates a spelling with itself keeps it apart.
    """
    apart = {fold(spelling) for spelling, interest in synonyms if fold(spelling) == fold(interest)}

    def key_of(name: str) -> str:
        return f"={fold(name)}" if apart and fold(name) in apart else key(name)

    keys = {spelling: key_of(spelling) for spelling in counts}
    chosen = {key_of(interest): interest for _, interest in synonyms}
    moved = {key_of(spelling): key_of(interest) for spelling, interest in synonyms}
    moves = dict(_slips(counts, keys, {key(word) for word in words}))
    moves |= {key(spelling): key(interest) for spelling, interest in aliases}
    moves = {old: new for old, new in moves.items() if old not in chosen} | moved
    groups = defaultdict(list)
    for spelling in counts:
        groups[_follow(keys[spelling], moves)].append(spelling)
    return {
        spelling: name
        for group, spellings in groups.items()
        for name in [chosen.get(group) or _most_frequent(spellings, counts)]
        for spelling in spellings
    }


def _most_frequent(spellings: list[str], counts: Mapping[str, int]) -> str:
    in_any_case: Counter[str] = Counter()
    for spelling in spellings:
        in_any_case[spelling.lower()] += counts[spelling]
    return min(spellings, key=lambda name: (-in_any_case[name.lower()], -counts[name], len(name), name))


def _follow(start: str, moves: Mapping[str, str]) -> str:
    path = [start]
    while (step := moves.get(path[-1], path[-1])) not in path:
        path.append(step)
    return min(path[path.index(step) :])  # a circle of synonyms is one interest


def _slips(counts: Mapping[str, int], keys: Mapping[str, str], right: set[str]) -> Iterator[tuple[str, str]]:
    """The key of each misspelling, with that of the known or more frequent name that is one slip away."""
    totals: Counter[str] = Counter()
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for spelling in sorted(counts):
        totals[keys[spelling]] += counts[spelling]
        alike[fold(spelling)[:2]][fold(spelling)] = keys[spelling]

    def standing(group: str) -> tuple[bool, int, str]:
        return group in right, totals[group], group

    for names in alike.values():
        choices = list(names)
        for name, group in names.items():
            if group not in right and len(name) > 4:
                near = process.extract(name, choices, scorer=OSA.distance, score_cutoff=1, limit=None)
                better = [names[other] for other, edits, _ in near if edits and _is_slip(name, other)]
                if (best := max([group, *better], key=standing)) != group:
                    yield group, best


def _is_slip(name: str, other: str) -> bool:
    """Whether one edit is a slip of the pen. In a short word, or early in one, it makes another: painting, printing."""
    at = Prefix.similarity(name, other)
    start = name.rfind(" ", 0, at) + 1
    short, long = sorted((text[start:].partition(" ")[0] for text in (name, other)), key=len)
    if (
        not (short + long).isalpha()
        or long.removesuffix("s") in _LOOK_ALIKE
        or long.endswith((short + "s", short + "r"))
    ):
        return False
    if set(short) == set(long) and (len(short) < len(long) or sorted(short) == sorted(long)):  # doubled or swapped
        return len(long) >= 6
    if len(short) == len(long):
        return 3 <= at - start < len(short) - 1 and len(short) >= 9
    return at - start >= 3 and len(short) >= 7
