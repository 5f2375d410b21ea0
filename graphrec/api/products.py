"""Cold-start products."""

from collections.abc import Iterable, Sequence
from typing import Literal, overload

from graphrec.api.client import Client
from graphrec.errors import InputError
from graphrec.results.account import Account
from graphrec.results.products import ProductEvaluation, Products, StoredProducts
lazy from graphrec.jobs.products_evaluate import evaluate_products
lazy from graphrec.jobs.products_lists import Settings, recommend_products, store_products


class ProductCalls(Client):
    @overload
    def products(
        self,
        user: str | int | Account | None = None,
        *,
        text: str | Iterable[str] | None = None,
        k: int = 10,
        level: int | None = None,
        classifier: str = "svm",
    ) -> Products: ...

    @overload
    def products(
        self, *, all: Literal[True], k: int = 10, level: int | None = None, classifier: str = "svm"
    ) -> StoredProducts: ...

    def products(
        self,
        user: str | int | Account | None = None,
        *,
        text: str | Iterable[str] | None = None,
        all: bool = False,
        k: int = 10,
        level: int | None = None,
        classifier: str = "svm",
    ) -> Products | StoredProducts:
        """Up to `k` products for one of: an account, a visitor's `text` (one post or several), or `all` accounts.

        An account's posts, retweets, liked posts and liked pages vote for categories at `level` (1 is the root; the
        default is 2). The `classifier` is "svm", "bayes" or "tree". With no evidence the list is empty, and its
        `notes` say why. Nothing about a visitor is stored, and threads may share one GraphRec.
        `all=True` stores the lists as RECOMMENDED edges, and returns counts.
        """
        if (user is not None) + (text is not None) + all != 1:
            raise InputError("Say whom the products are for with exactly one of user, text and all.")
        texts = list(text) if isinstance(text, Iterable) and not isinstance(text, str | bytes) else [text]
        if text is not None and (odd := [post for post in texts if not isinstance(post, str)]):
            raise InputError(f"text must be a string or a list of strings, but holds a {type(odd[0]).__name__}.")

        settings = Settings(k, level, classifier)
        if all:
            return store_products(self._db, settings)
        return recommend_products(self._db, user, [post for post in texts if isinstance(post, str)], settings)

    def evaluate_products(
        self,
        truth: object = None,
        *,
        methods: Sequence[str] | None = None,
        share: float = 0.2,
        seed: int = 0,
        level: int | None = None,
    ) -> ProductEvaluation:
        """Category accuracy at each level and, if there are ratings, the paper's RMSE and share of exact matches.

        The classifiers named in `methods` (by default all) are trained without a random `share` of the products and
        tested on it. Or they are tested on `truth`: a file or data frame of products that were not imported.
        Ratings are predicted by the first classifier, with votes at `level`.
        """
        return evaluate_products(self._db, truth, share, seed, methods, level)
