"""Importing data."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from graphrec.api.client import Client
from graphrec.results.imports import ImportReport
lazy from graphrec.ingest.contract import Options
lazy from graphrec.jobs.imports import run_import


class ImportCalls(Client):
    def load(
        self,
        *data: Any,
        source: str = "import",
        owner: str | None = None,
        replace: bool = False,
        dry_run: bool = False,
        columns: Mapping[str, str] | None = None,
        dates: Literal["dmy", "mdy"] | None = None,
        encoding: str | None = None,
        rejects: str | os.PathLike[str] | None = None,
        **tables: Any,
    ) -> ImportReport:
        """Import files, folders and archives, or data frames by table name. Importing twice changes nothing.

            graph.load("exports/")
            graph.load(users=users, follows=follows)        # or graph.load({"users": users, ...})

        `source` is stored as the `origin` of all that is created. With `replace`, what that source gave earlier for
        these tables and no longer gives is removed. `owner` names the account of a list that does not say.
        `columns` maps graphrec's columns to the files' titles, as in {"follower": "Who"}. `dates` says whether
        01/02/2024 puts the day or the month first. A bad record is saved to the file `rejects`, the rest goes in, and
        the report's `complete` is false.
        """
        items = [item for it in data for item in (it if isinstance(it, list | tuple) else [it])]
        return run_import(
            self._db,
            [*items, tables],
            Options(None if owner is None else str(owner).strip(), columns or {}, dates, encoding),
            source=source,
            replace=replace,
            dry_run=dry_run,
            rejects=Path(rejects) if rejects else None,
        )
