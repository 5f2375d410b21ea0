"""Neo4j Browser and exports."""

import os
from pathlib import Path

from graphrec.api.client import Client
from graphrec.results.explore import BrowserKit, Export
lazy from graphrec.jobs.browser import browser_kit
lazy from graphrec.jobs.export import export
lazy from graphrec.server.local import graphrec_home
lazy from graphrec.store.accounts import User


class ExploreCalls(Client):
    def browser(
        self, user: User | None = None, folder: str | os.PathLike[str] | None = None, address: str | None = None
    ) -> BrowserKit:
        """A link that opens Neo4j Browser on who `user` should follow, and the saved queries and style as files.

        The files go into `folder`, by default `browser` under GRAPHREC_HOME. `address` is Browser's, for a server
        that offers it elsewhere than it says.
        """
        return browser_kit(self._db, user, Path(folder or graphrec_home() / "browser").expanduser(), address)

    def export(self, kind: str, path: str | os.PathLike[str]) -> Export:
        """Write the stored `recommendations`, `friendships`, `communities` or another kind of result to a file.

        Its ending chooses the format: .csv, .parquet or .graphml. A file of that name is replaced.
        """
        return export(self._db, kind, Path(path).expanduser())
