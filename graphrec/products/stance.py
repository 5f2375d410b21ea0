"""Ours, from the paper's future work: whether a post rejects a kind of product or shows a need for one.

Sentiment cannot tell: "I hate smartwatches" and "I hate my slow laptop" are equally sour, and only the first is a no.
So these are model-written patterns for English, applied to one clause at a time.
"""

import re
from dataclasses import dataclass

from graphrec.products.words import readable

_CLAUSE = re.compile(
    r"[.!?;:,]+(?:\s|$)|[\n()—–]|\s-+\s"
    r"|\b(?:but|because|though|although|however|so|and|now|just)\b(?=\s+(?:i|we|it|they|my|need|want|give|get)\b)"
    r"|\b(?:but|because)\b|\b(?=without\b)"
)
_NOT = r"(?:(?:do|does|did|wo|would|ai)n'?t|(?<!can )not|never|no longer|no way(?: \w+){0,2}|refuse to)"
_FILLER = r"(?:(?:really|ever|even|again|much|actually|going|gonna|planning|to|be|i|i'm|i'll|i'd|am|will|would) )*"
_OWN = r"(?:my|our|these|this)\b"
_REJECTS_WHAT_FOLLOWS = re.compile(
    rf"\b(?:{_NOT} {_FILLER}(?:wanna|want|need|buy(?:ing)?|get(?:ting)?|purchas(?:e|ing)|wear(?:ing)?|use|touch"
    r"|recommend|show me|bother with|care (?:for|about)|see the point|looking for|interested in|into|a (?:\w+ )?fan of)"
    r"(?! (?:enough|to (?!buy|get|own|have|wear|use|see|hear|spend|pay|carry)\w+)\b)"
    r"|can(?:'?t|not) (?:recommend|see the point)(?!.* enough)"
    r"|(?:never|wouldn'?t|would not|won'?t|will not) (?:ever )?own"
    r"|no (?:more|need (?:for|of)|interest in|use for|desire|plans? to)"
    r"|stop (?:buying|selling|showing|recommending|sending)|(?:nobody|no one|who) (?:needs|wants)"
    r"|last thing (?:i|we) (?:need|want)|instead of|rather than"
    # To dislike one's own is a complaint, and not a rejection of the kind.
    rf"|(?:hate|despise|detest|loathe|dislike|{_NOT} {_FILLER}like|can(?:'?t|not) (?:stand|bear)|(?:sick|tired) of"
    r"|done with|fed up with|g[ai]v(?:e|en|ing) up on|swor[en] off|boycott(?:ing)?|avoid)"
    rf"(?! (?:{_OWN}|(?:that|it|when|how|not)\b))"
    r")\b|^\s*(?:and )?not(?= (?:a|an|another)\b)"
)
_REJECTS_WHAT_PRECEDES = re.compile(
    r"\b(?:(?:are|is|'re) (?:(?:all|just|so|such|a|an|the|totally|total|completely|complete|utterly|really) )*"
    r"(?:overrated|pointless|useless|stupid|dumb|waste|scam|gimmick|rip-?off|garbage|rubbish|trash|worst|awful|terrible)"
    r"|suck|(?:not|aren'?t|isn'?t) (?:for me|my thing|worth)|no,? thanks?|never again|hard pass)\b"
)
_BARE_NO = re.compile(r"[?.,!:]+\s*(?=(?:no,? thanks?|never again|hard pass|not for me)\b)")
_OWNED = re.compile(rf"\b{_OWN}(?! (?:opinion|view|thing|point))")
_NEED = re.compile(
    r"(?:^|[.!?,;] *|\b(?:i|i'm|i'd|im) (?:\w+ ){0,2})"
    r"(?:(?:need|want)(?! (?:to(?! (?:buy|get|replace|upgrade)\b)|you|your)\b)|(?:looking|shopping|saving(?: up)?) for"
    r"|(?:would )?love (?:a|an|some)|thinking (?:of|about) (?:buying|getting)|(?:don'?t|do not) have (?:a|an|any))\b"
    r"|\b(?:in the market for|time for (?:a )?new|time to (?:replace|upgrade)|should i (?:buy|get)|wish ?list"
    r"|(?:can )?anyone recommend|(?:any )?recommendations\?|suggestions\?|what's (?:a good|the best))"
    r"|\bmy (?:[\w-]+ ){1,4}(?:died|dying|dead|broke|broken|cracked|stolen|stopped working|worn out|gave up|sucks?"
    r"|is (?:so |too )?(?:slow|old|useless)|keeps|won'?t)\b|\b(?:lost|broke|hate|dropped|sick of) my\b"
)
_NO_CUES = frozenset(
    """
    t not cannot dont doesnt didnt wont wouldnt cant aint arent isnt never no nobody who refuse stop last instead rather
    hate despise detest loathe dislike sick tired done fed gave give given giving swore sworn boycott boycotting avoid
    suck pass overrated pointless useless stupid dumb waste scam gimmick rip ripoff garbage rubbish trash worst awful
    terrible
    """.split()  # noqa: SIM905
)
_NEED_CUES = frozenset(
    """
    need want looking shopping saving love thinking have market time should wish wishlist recommend recommendations
    suggestions what my
    """.split()  # noqa: SIM905
)
"""Every pattern has one of its cues, so a post with none is spared it."""
_ONLY_LETTERS = re.sub(b"[^a-z]", b" ", bytes(range(256)))
_POINTS_BACK = re.compile(r"\s*(?:them|those|one|any)?\W*")
_ANOTHER = re.compile(r"\bones?\b")


@dataclass(frozen=True)
class Stance:
    kept: str
    """The post without what it rejects."""
    rejected: str
    need: bool


def stance(post: str) -> Stance:
    words = post.lower().encode("ascii", "replace").translate(_ONLY_LETTERS).decode().split()
    if _NO_CUES.isdisjoint(words):
        return Stance(post, "", not _NEED_CUES.isdisjoint(words) and bool(_NEED.search(readable(post))))
    text = _BARE_NO.sub(" ", readable(post))
    kept: list[str] = []
    rejected: list[str] = []
    for clause in _CLAUSE.split(text):
        end = len(clause)
        if found := _REJECTS_WHAT_FOLLOWS.search(clause):
            end = found.start()
            if _POINTS_BACK.fullmatch(clause, found.end()):  # "Headphones, I hate them"
                end = 0
                if kept and not _OWNED.search(kept[-1]):
                    rejected += kept.pop().split()
        elif (found := _REJECTS_WHAT_PRECEDES.search(clause)) and not _OWNED.search(clause, 0, found.start()):
            end = 0
        kept.append(clause[:end].strip())
        rejected += clause[end:].split()
    if not rejected:
        return Stance(post, "", bool(_NEED.search(text)))
    rest = ". ".join(kept)
    need = bool(_NEED.search(rest)) or ". without " in rest
    if need and _ANOTHER.search(rest):  # "I don't want wired headphones, I need wireless ones"
        rest += f" {rejected.pop()}"
    return Stance(rest, " ".join(rejected), need)
