"""Who to follow."""

from collections.abc import Iterable, Sequence

from graphrec.api.client import Client
from graphrec.results.account import Account
from graphrec.results.follow import Explanation, Neighborhood, Recommendation, RefreshSummary, Similarities
from graphrec.results.rows import Rows
lazy from graphrec.jobs.live import similarities
lazy from graphrec.jobs.neighborhoods import neighborhood
lazy from graphrec.jobs.recommend import dismiss, explain, recommend
lazy from graphrec.jobs.refresh import refresh
lazy from graphrec.store.accounts import User


class FollowCalls(Client):
    def refresh(
        self,
        method: str | None = None,
        top: int | None = None,
        *,
        changed: bool = False,
        dry_run: bool = False,
        scheduler: str | None = None,
        links: str | Sequence[str] | None = None,
        popularity: float | None = None,
        dormant_after: float | None = None,
    ) -> RefreshSummary:
        """Score the graph and store FRIENDSHIP edges, communities and interests.

        Each account gets its `top` (10) best suggestions by `method` ("learned"), and its strongest ties. With
        `changed`, only the accounts that have changed are scored, and settings not given stay as they were.
        `links` are some of follows, retweets, mentions and replies. `popularity` runs from 1, the most accurate,
        down to 0, which favours little-known accounts. Accounts silent for `dormant_after` days are not suggested.
        `scheduler` is the address of a Dask scheduler.
        """
        kinds = [kind.strip() for kind in links.split(",")] if isinstance(links, str) else links
        options = {
            "method": method,
            "top": top,
            "links": kinds and tuple(sorted(set(kinds))),
            "popularity": popularity,
            "dormant_after": dormant_after,
        }
        given = {name: value for name, value in options.items() if value not in (None, [])}
        return refresh(self._db, given, changed, dry_run, scheduler)

    def recommend(
        self,
        user: User,
        k: int = 10,
        *,
        method: str | None = None,
        live: bool = False,
        candidates: Sequence[User] | None = None,
        threshold: float | None = None,
    ) -> Rows[Recommendation]:
        """Up to k accounts for `user` to follow, best first, each with its reasons.

        They are those of the last refresh. They are scored now with `live`, for another `method`, for an account that
        has none stored, and for Algorithm 1 of the fuzzy paper: only these `candidates`, or only from a `threshold` up.
        """
        return recommend(self._db, user, k, method, live, candidates, threshold)

    def explain(self, user: User, other: User, *, method: str | None = None) -> Explanation:
        """Why `other` is suggested to `user`, or why not."""
        return explain(self._db, user, other, method)

    def dismiss(self, user: User, other: User, *, undo: bool = False) -> tuple[Account, Account]:
        """Never suggest `other` to `user` again, from now on. No import or refresh removes a dismissal."""
        return dismiss(self._db, user, other, undo)

    def neighborhood(self, user: User, kind: str = "followees") -> Neighborhood:
        """The account's `followees`, its `comments`, its followees' comments (`extended`), or `fof`."""
        return neighborhood(self._db, user, kind)

    def similarities(self, pairs: Iterable[tuple[User, User]]) -> Rows[Similarities]:
        """The fuzzy paper's three cosines for each pair of accounts."""
        return similarities(self._db, pairs)
