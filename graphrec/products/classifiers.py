"""The category classifiers, by the name that users give."""

from typing import Protocol

from graphrec.arrays import Array, Matrix, Model
from graphrec.errors import InputError
from graphrec.products.bayes import Bayes
from graphrec.products.svm import Svm
from graphrec.products.taxonomy import Level
from graphrec.products.tree import Tree


class Classifier(Protocol):
    @staticmethod
    def fit(features: Matrix, leaves: Array, levels: list[Level]) -> Model:
        """Learn from rows of features and each row's leaf. Every leaf has a row."""

    def __init__(self, model: Model, levels: list[Level]) -> None: ...

    def scores(self, features: Matrix, level: Level) -> Array:
        """Rows by the level's classes; the highest wins."""


CLASSIFIERS: dict[str, type[Classifier]] = {"svm": Svm, "bayes": Bayes, "tree": Tree}
DEFAULT = "svm"


def classifier_named(name: str) -> type[Classifier]:
    if name not in CLASSIFIERS:
        raise InputError(f"classifier must be one of {', '.join(CLASSIFIERS)}, not {name!r}.")
    return CLASSIFIERS[name]
