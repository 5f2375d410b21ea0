"""Interests and their rules."""

from graphrec.api.client import Client


class InterestCalls(Client):
    pass
