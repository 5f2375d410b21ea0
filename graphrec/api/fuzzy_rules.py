"""The fuzzy system's rules."""

from pathlib import Path

from graphrec.api.client import Client
from graphrec.results.fuzzy_rules import FuzzyRule
from graphrec.results.rows import Rows
lazy from graphrec.jobs.fuzzy_rules import fuzzy_rules


class FuzzyRuleCalls(Client):
    def fuzzy_rules(
        self, *, export: str | Path | None = None, load: str | Path | None = None, reset: bool = False
    ) -> Rows[FuzzyRule]:
        """The 729 rules that the `fuzzy` method would use now: fitted to the graph, except where you loaded your own.

        `export` writes them to a new text file. `load` reads such a file, whole or in part, in place of your earlier
        rules, and `reset` drops yours. Stored friendships follow at the next refresh.
        """
        to, source = (None if path is None else Path(path).expanduser() for path in (export, load))
        return fuzzy_rules(self._db, to, source, reset)
