"""The seven signals, and how much each counts."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from graphrec.errors import InputError

SIGNALS = ("relationship", "mention", "retweet", "favourite", "hashtag", "interests", "profile")
PRESETS: dict[str, dict[str, float]] = {
    "equal": dict.fromkeys(SIGNALS, 1),
    "content": {"retweet": 2, "favourite": 2, "hashtag": 1, "interests": 1},
    "interaction": {"relationship": 1, "mention": 1},
    "personality": {"retweet": 1, "interests": 1, "profile": 1},
}
"""The paper names each preset's signals. The weights are ours."""
_NAMES = {name: signal for signal in SIGNALS for name in (signal.removesuffix("s"), signal.removesuffix("s") + "s")}
_NAMES |= dict.fromkeys(("favorite", "favorites", "like", "likes"), "favourite")


def signal_weights(preset: str | None, weights: Mapping[str, float] | None) -> dict[str, float]:
    """Every signal's weight: the preset's, or 1 without one, except where `weights` says otherwise."""
    if (preset := (preset or "equal").lower()) not in PRESETS:
        raise InputError(f"The preset must be one of {', '.join(PRESETS)}, not {preset!r}.")
    chosen = {signal: float(PRESETS[preset].get(signal, 0)) for signal in SIGNALS}
    for name, weight in (weights or {}).items():
        if name.lower() not in _NAMES:
            raise InputError(f"There is no signal {name!r}. Choose from {', '.join(SIGNALS)}.")
        if not 0 <= weight < math.inf:
            raise InputError(f"The weight of {name} must be a number from 0 up, not {weight}.")
        chosen[_NAMES[name.lower()]] = float(weight)
    if not any(chosen.values()):
        raise InputError("All the weights are 0. Give at least one signal a weight, such as relationship=1.")
    return chosen


def weighted_sum(signals: Iterable[Any], weights: Iterable[float]) -> Any:
    """The total, to six decimals, of seven numbers or of seven arrays. Both get the very same arithmetic."""
    total = 0.0
    for signal, weight in zip(signals, weights, strict=True):
        total = total + signal * weight
    return (total * 1e6 + 0.5) // 1 / 1e6
