"""Communities."""

import math
import os
from pathlib import Path
from typing import overload

from graphrec.api.client import Client
from graphrec.errors import InputError
from graphrec.results.communities import Community, LocalCommunity
from graphrec.results.rows import Rows
lazy from graphrec.jobs.community_list import stored_communities
lazy from graphrec.jobs.community_views import map_stored, search_again
lazy from graphrec.jobs.local_community import local_community
lazy from graphrec.store.accounts import User

File = str | os.PathLike[str] | None


class CommunityCalls(Client):
    @overload
    def communities(
        self, user: User, *, top: int | None = ..., resolution: float | None = ..., save: bool = ..., html: File = ...
    ) -> LocalCommunity: ...

    @overload
    def communities(
        self, *, top: int | None = ..., resolution: float | None = ..., save: bool = ..., html: File = ...
    ) -> Rows[Community]: ...

    def communities(
        self,
        user: User | None = None,
        *,
        top: int | None = None,
        resolution: float | None = None,
        save: bool = False,
        html: File = None,
    ) -> Rows[Community] | LocalCommunity:
        """The communities of the last refresh, largest first; or, with `user`, the one around that account.

        A `resolution` finds them anew: the higher, the smaller they are. `save` stores the result and makes later
        refreshes keep that resolution, or without one derive it again. `html` is a file for a map of them all.
        """
        if user is not None:
            if save or (top, resolution, html) != (None, None, None):
                raise InputError("One account's community takes no top, resolution, save or html. Leave those out.")
            return local_community(self._db, user)
        if top is not None and top < 1:
            raise InputError(f"top must be 1 or more, not {top}.")
        if resolution is not None and not 0 < resolution < math.inf:
            raise InputError(f"resolution must be a number above 0, such as 0.5 or 20, not {resolution}.")
        page = None if html is None else Path(html).expanduser()
        if page and (page.is_dir() or not page.parent.is_dir()):
            raise InputError(f"The map cannot be written to {page}. Name a file in a folder that exists.")
        if resolution or save:
            return search_again(self._db, float(resolution or 0), save, top, page)
        if page:
            return map_stored(self._db, top, page)
        return stored_communities(self._db, top)
