"""Who to follow."""

from graphrec.api.client import Client


class FollowCalls(Client):
    pass
