"""Cold-start products."""

from graphrec.api.client import Client


class ProductCalls(Client):
    pass
