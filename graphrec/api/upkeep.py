"""Counting, forgetting and cleaning."""

from graphrec.api.client import Client


class UpkeepCalls(Client):
    pass
