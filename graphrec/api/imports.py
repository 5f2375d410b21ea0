"""Importing data."""

from graphrec.api.client import Client


class ImportCalls(Client):
    pass
