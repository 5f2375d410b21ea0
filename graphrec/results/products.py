"""Recommended products, and how accurate they are."""

from collections.abc import Iterable
from dataclasses import dataclass

from graphrec.results.account import Account
from graphrec.results.rows import Rows


@dataclass(frozen=True)
class Product:
    id: str
    name: str | None = None
    price: float | None = None
    url: str | None = None

    def __str__(self) -> str:
        return self.name or self.id


@dataclass(frozen=True)
class Post:
    """Something that was written or liked. `kind` is post, retweet, like, page, or text for a visitor's."""

    kind: str
    id: str | None
    text: str


@dataclass(frozen=True)
class ProductRecommendation:
    product: Product
    category: str | None
    """The product's whole path."""
    classrank: float
    """The share of the votes that went to its category at the chosen level."""
    cosine: float
    rating: int
    """From 1 to 5."""
    words: tuple[str, ...]
    post: Post
    borrowed_from: Account | None
    """The tie whose post it is, if the account has no usable ones."""


@dataclass(frozen=True)
class CategoryRank:
    category: str | None
    classrank: float
    votes: int


@dataclass(frozen=True)
class PostVote:
    category: str | None
    weight: float
    post: Post
    borrowed_from: Account | None


class Products(Rows[ProductRecommendation]):
    """Products by their category's classrank and then by cosine, with the `categories` and `votes` behind them."""

    def __init__(
        self,
        rows: Iterable[ProductRecommendation] = (),
        notes: Iterable[str] = (),
        categories: Iterable[CategoryRank] = (),
        votes: Iterable[PostVote] = (),
    ) -> None:
        super().__init__(rows, notes)
        self.categories, self.votes = Rows(categories, self.notes), Rows(votes, self.notes)


@dataclass(frozen=True)
class StoredProducts:
    """How many accounts got a list from their own data, a borrowed one or none, and what became of the edges."""

    own: int = 0
    borrowed: int = 0
    without: int = 0
    created: int = 0
    deleted: int = 0


@dataclass(frozen=True)
class CategoryAccuracy:
    classifier: str
    level: int
    categories: int
    products: int
    accuracy: float


@dataclass(frozen=True)
class RatingError:
    pairs: str
    """`all` ratings, or the `matched` ones: those of products that the account's votes reach, as in the paper."""
    count: int
    rmse: float
    exact: float


@dataclass(frozen=True)
class ProductEvaluation:
    accuracy: Rows[CategoryAccuracy]
    voting: float | None
    """The share of the hidden products whose description, taken as a post, casts a vote."""
    ratings: Rows[RatingError]
