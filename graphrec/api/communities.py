"""Communities."""

from graphrec.api.client import Client


class CommunityCalls(Client):
    pass
