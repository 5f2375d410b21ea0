"""What the batch refresh and live scoring share."""

from graphrec.arrays import Model
from graphrec.follow.method import Method
from graphrec.follow.methods import find_method
from graphrec.follow.profiles import Profiles
from graphrec.network import Network
from graphrec.store.database import Database


def apply_model(db: Database, spec: str, profiles: Profiles, model: Model) -> Method:
    method, variant = find_method(spec)
    return method(profiles, model, variant)


def describe_links(network: Network) -> str:
    count = f"{network.links.nnz:,}"
    if network.link_kinds == ("follows",):
        return f"{count} follows"
    lacking = "" if network.follows.height else ", since there are no follows"
    return f"{count} links from {', '.join(network.link_kinds)}{lacking}"
