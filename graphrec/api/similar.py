"""Similar accounts."""

from graphrec.api.client import Client


class SimilarCalls(Client):
    pass
