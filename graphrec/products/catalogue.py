"""The paper's batch process: a catalogue's vector space and classifier, fitted and ready to answer."""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array, Matrix, Model, places_in_runs
from graphrec.products import tfidf
from graphrec.products.classifiers import DEFAULT, Classifier, classifier_named
from graphrec.products.everyday import everyday_shares, language_of
from graphrec.products.evidence import Mixture, fit_copy, fit_mentions
from graphrec.products.features import features, fit_features
from graphrec.products.packing import pack_matrix, pack_strings, unpack_matrix, unpack_strings
from graphrec.products.postings import Postings
from graphrec.products.taxonomy import Level, levels, steps
from graphrec.products.words import UNKNOWN, Bag, Reader

DEFAULT_LEVEL = 2
_MOST_EXAMPLES = 40_000
"""Classifiers learn from about this many products at most, evenly from all categories."""
_FEWEST_EXAMPLES = 5


class Item(NamedTuple):
    """What is learnt from a product. `description` includes its tags, and `category` is '' if it has none."""

    id: str
    name: str
    description: str
    category: str

    @classmethod
    def of(cls, id: str, name: str | None, description: str | None, tags: object, category: str | None) -> Item:
        tagged = ", ".join(map(str, tags)) if isinstance(tags, list) else str(tags or "")
        return cls(id, name or "", "\n".join(filter(None, [description, tagged])), category or "")

    @property
    def text(self) -> str:
        return f"{self.name}\n{self.description}"

    @property
    def checksum(self) -> int:
        return zlib.crc32("\0".join(self).encode(errors="replace"))


def fit_catalogue(items: Sequence[Item]) -> Model:
    """The model of at least one product, with the default classifier. The products' order does not matter."""
    paths = sorted({item.category for item in items}, key=steps)
    items, leaves = _shelved(items, paths)
    language = language_of([item.text for item in items])
    terms = {"": 0}  # no word has this stem; it keeps a catalogue without any words from having no columns
    counted = Reader(language, lambda stem: terms.setdefault(stem, len(terms))).bag
    texts, *bags = (
        counted([item.text for item in items]),
        counted([item.name for item in items]),
        counted([_title(path) for path in paths]),
        counted([_kinds(path) for path in paths]),
        counted(paths),
    )
    content, names, titles, kinds, _ = (words.content().counts(len(terms)) for words in (texts, *bags))
    everyday = everyday_shares(terms, language)
    # Ours: a name counts twice, and the category's name is part of the text, which often leaves out what a thing is.
    counts = content + names + (titles + kinds)[leaves]
    idf = tfidf.idf(counts)
    model = {
        "language": pack_strings([language]),
        "terms": pack_strings(list(terms)),
        "paths": pack_strings(paths),
        "ids": pack_strings([item.id for item in items]),
        "checksums": np.array([item.checksum for item in items], np.uint32),
        "first_product": np.searchsorted(leaves, np.arange(len(paths) + 1)),
        "idf": idf,
        "everyday": everyday,
        **pack_matrix("vectors", tfidf.vectors(counts, idf)),
        **fit_mentions(content, names + titles[leaves], kinds, leaves, everyday),
        **fit_copy(texts.counts(len(terms)), levels(paths)[0].of_leaf[leaves], everyday),
    }
    return model | fit_classifier(model, items, DEFAULT)


def fit_classifier(catalogue: Model, items: Sequence[Item], name: str) -> Model:
    """The named classifier and its features. Ours: each category's path is one more example of it."""
    paths = sorted({item.category for item in items}, key=steps)
    items, leaves = _shelved(items, paths)
    chosen = _examples(leaves, np.array([item.checksum for item in items]))
    examples = [*(items[row] for row in chosen), *(Item("", "", path, path) for path in paths)]
    read = _vocabulary(catalogue).bag
    texts, names = read([item.text for item in examples]), read([item.name for item in examples])
    model = fit_features(texts, names, catalogue["everyday"])
    labels = np.concatenate([leaves[chosen], np.arange(len(paths))])
    return model | classifier_named(name).fit(features(model, texts, names), labels, levels(paths))


def _vocabulary(model: Model) -> Reader:
    terms = {stem: number for number, stem in enumerate(unpack_strings(model["terms"]))}
    return Reader(unpack_strings(model["language"])[0], lambda stem: terms.get(stem, UNKNOWN))


class Catalogue:
    """Products are numbered by category, so those under any one category are a range of rows."""

    def __init__(self, model: Model) -> None:
        self.model, self.vocabulary, self.shop_words = model, _vocabulary(model), model["shop_words"]
        self.mentions, self.copy = Mixture.of("mention", model), Mixture.of("copy", model)
        self.ids, self.checksums = unpack_strings(model["ids"]), model["checksums"]
        self.paths, self.first_product = unpack_strings(model["paths"]), model["first_product"]
        self.levels = levels(self.paths)
        self.idf = model["idf"]
        self.vectors: Matrix = unpack_matrix("vectors", model)
        self.postings = Postings(self.vectors)
        self.classifiers: dict[str, tuple[Model, Classifier]] = {}
        self.add_classifier(DEFAULT, model)

    def add_classifier(self, name: str, model: Model) -> None:
        self.classifiers[name] = model, classifier_named(name)(model, self.levels)

    def level(self, number: int | None) -> Level:
        """The level of this number, 1 being the root; the deepest if there are fewer."""
        return self.levels[min(number or DEFAULT_LEVEL, len(self.levels)) - 1]

    def scores(self, name: str, level: Level, texts: Bag, names: Bag | None = None) -> Array:
        """The named classifier's score for each text and each class of the level."""
        model, classifier = self.classifiers[name]
        return classifier.scores(features(model, texts, names), level)

    def products_in(self, level: Level, category: int) -> range:
        return range(*self.first_product[level.first_leaf[category : category + 2]])

    def leaf_of(self, product: int) -> int:
        return int(np.searchsorted(self.first_product, product, "right")) - 1


def _shelved(items: Sequence[Item], paths: list[str]) -> tuple[list[Item], Array]:
    """The products by category and then id, and the leaf of each."""
    leaf = {path: number for number, path in enumerate(paths)}
    ordered = sorted(items, key=lambda item: (leaf[item.category], item.id))
    return ordered, np.array([leaf[item.category] for item in ordered])


def _title(path: str) -> str:
    """A category's name and its parent's. Not a root's: "Cameras > Accessories > Bags" holds no cameras."""
    return "\n".join(steps(path)[1:][-2:] or [path])


def _kinds(path: str) -> str:
    """What a category's products are: "TV Stands & Mounts" are stands and mounts, and not TVs."""
    return "\n".join(words[-1] for part in re.split(r"[,&/(]| and ", steps(path)[-1]) if (words := part.split()))


def _examples(leaves: Array, lots: Array) -> Array:
    """All rows, or those with the lowest lots in each leaf, up to a number that keeps the total within bounds."""
    order = np.lexsort((lots, leaves))
    place = places_in_runs(leaves)
    allowed = np.searchsorted(np.cumsum(np.bincount(place)), _MOST_EXAMPLES, "right")
    return np.sort(order[place < max(int(allowed), _FEWEST_EXAMPLES)])
