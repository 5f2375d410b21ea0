"""Neo4j Browser and exports."""

from graphrec.api.client import Client


class ExploreCalls(Client):
    pass
