"""What the batch refresh and live scoring share."""

from graphrec.arrays import Model
from graphrec.follow.method import Method
from graphrec.follow.methods import find_method
from graphrec.follow.profiles import Profiles
from graphrec.store.database import Database
lazy from graphrec.jobs.fuzzy_rules import with_user_rules


def with_edits(db: Database, spec: str, model: Model) -> Model:
    """A fitted model with the user's present edits, for a method that takes any."""
    if spec != "fuzzy":
        return model
    return with_user_rules(db, model)


def apply_model(spec: str, profiles: Profiles, model: Model) -> Method:
    method, variant = find_method(spec)
    return method(profiles, model, variant)
