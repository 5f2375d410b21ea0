"""Measuring the methods."""

from graphrec.api.client import Client


class EvaluateCalls(Client):
    pass
