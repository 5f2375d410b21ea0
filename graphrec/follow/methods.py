"""The table of who-to-follow methods. A new method is one file and one line here."""

from importlib import import_module

from graphrec.errors import InputError
lazy from graphrec.follow.method import Method

METHODS = {
    "learned": "learned.ranker.Learned",
    "fuzzy": "fuzzy.Fuzzy",
    "neural": "neural.Neural",
    "osb": "osb.Osb",
    "twittomender": "twittomender.Twittomender",
    "cofollowers": "cofollowers.Cofollowers",
    "fof": "fof.FriendsOfFriends",
}
DEFAULT_METHOD = "learned"


def find_method(spec: str) -> tuple[type[Method], str | None]:
    """The class and variant that `name` or `name:variant` stands for."""
    name, _, variant = spec.partition(":")
    if name not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {name!r}.")
    module, _, title = METHODS[name].rpartition(".")
    method: type[Method] = getattr(import_module(f"graphrec.follow.{module}"), title)
    if variant and variant not in method.variants:
        raise InputError(f"{name} has no variant {variant!r}. Its variants: {', '.join(method.variants) or 'none'}.")
    return method, variant or None
