"""The paper's two measures: the share of products put in their category (Table 1), and the error of ratings."""

from collections.abc import Sequence

import numpy as np

from graphrec.products.catalogue import Catalogue, Item
from graphrec.products.taxonomy import Level, cut, steps
from graphrec.results.products import CategoryAccuracy, RatingError

_BLOCK = 1_000


def category_accuracy(catalogue: Catalogue, classifier: str, level: Level, hidden: Sequence[Item]) -> CategoryAccuracy:
    """Each product is classified by its name and description. One in a category that training never saw is wrong."""
    right = 0
    for start in range(0, len(hidden), _BLOCK):
        items = hidden[start : start + _BLOCK]
        texts = catalogue.vocabulary.bag([item.text for item in items])
        names = catalogue.vocabulary.bag([item.name for item in items])
        chosen = catalogue.scores(classifier, level, texts, names).argmax(axis=1)
        right += sum(
            level.paths[at] == cut(item.category, level.number) for at, item in zip(chosen, items, strict=True)
        )
    return CategoryAccuracy(classifier, level.number, len(level.paths), len(hidden), right / len(hidden))


def hold_out(items: Sequence[Item], share: float, seed: int) -> tuple[list[Item], list[Item]]:
    """The products to train on, and a random share of those with a category to hide."""
    labelled = sorted((item for item in items if item.category), key=lambda item: (steps(item.category), item.id))
    order = np.random.default_rng(seed).permutation(len(labelled))
    hidden = {labelled[row] for row in order[: min(round(share * len(labelled)), len(labelled) - 1)]}
    return [item for item in items if item not in hidden], [item for item in labelled if item in hidden]


def rating_error(pairs: str, given: Sequence[float], predicted: Sequence[int]) -> RatingError:
    """Equation 7, and Table 3's share of exact matches."""
    difference = np.subtract(given, predicted)
    return RatingError(pairs, len(given), float(np.sqrt(np.mean(difference**2))), float(np.mean(difference == 0)))
