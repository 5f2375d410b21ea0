"""A recommender for social graphs in Neo4j."""

from graphrec.api import GraphRec
from graphrec.errors import GraphRecError

__all__ = ["GraphRec", "GraphRecError"]
