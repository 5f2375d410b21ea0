"""A connection's copy of the graph, for scoring one account at a time.

A small graph is read whole for each call. A large one is read once for each refresh, and each call brings the
neighbourhood of its account up to date.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Lock
from weakref import WeakKeyDictionary

from graphrec.arrays import Model
from graphrec.follow.method import Method
from graphrec.follow.methods import find_method
from graphrec.follow.patches import patched
from graphrec.follow.profiles import Profiles
from graphrec.jobs.scoring import apply_model, with_edits
from graphrec.network import SCHEMAS, Network
from graphrec.store.database import Database
from graphrec.store.models import digest, load_model
from graphrec.store.network import read_around, read_network
from graphrec.store.refreshes import MODEL, LastRefresh

_SMALL = 20_000
"""Links and posts."""


@dataclass
class Snapshot:
    last: LastRefresh | None
    profiles: Profiles
    models: dict[str, Model] = field(default_factory=dict)
    methods: dict[str, Method] = field(default_factory=dict)

    def method(self, db: Database, spec: str) -> Method:
        """The method with its stored model, or else with one fitted now."""
        kind, _ = find_method(spec)
        if spec not in self.models:
            is_stored = self.last and find_method(self.last.settings.method)[0] is kind
            model = load_model(db, MODEL, kind.version) if is_stored else None
            self.models[spec] = kind.fit(self.profiles) if model is None else model
        model = with_edits(db, spec, self.models[spec])
        if spec not in self.methods or digest(self.methods[spec].model) != digest(model):
            self.methods[spec] = apply_model(spec, self.profiles, model)
        return self.methods[spec]


_snapshots: WeakKeyDictionary[Database, Snapshot] = WeakKeyDictionary()
_turn = Lock()


def present(db: Database, last: LastRefresh | None, ids: Sequence[str]) -> Snapshot:
    """The graph, as it is now at least around these accounts."""
    with _turn:
        held = _snapshots.get(db)
        if held is None or held.last != last:
            held = Snapshot(last, Profiles(_whole(db, last)))
        elif (profiles := _brought_up(db, held, ids)) is not held.profiles:
            held = Snapshot(last, profiles, held.models if profiles.network.links.nnz > _SMALL else {})
        _snapshots[db] = held
        return held


def discard(db: Database) -> None:
    with _turn:
        _snapshots.pop(db, None)


def _whole(db: Database, last: LastRefresh | None) -> Network:
    return read_network(db, last.settings.links if last else None)


def _brought_up(db: Database, held: Snapshot, ids: Sequence[str]) -> Profiles:
    network = held.profiles.network
    rows = network.rows(ids)
    # Interactions are read by their target, so a new account's own cannot be patched in.
    unlinked = network.link_kinds != ("follows",) and (rows < 0).any()
    if network.links.nnz + network.posts.height > _SMALL and not unlinked:
        followers = network.ids.gather(network.backlinks[rows[rows >= 0]].indices).to_list()
        return patched(held.profiles, ids, read_around(db, ids, followers))
    whole = _whole(db, held.last)
    return held.profiles if all(getattr(whole, t).equals(getattr(network, t)) for t in SCHEMAS) else Profiles(whole)
