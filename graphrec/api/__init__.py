"""GraphRec: one method a command, one file an area. Jobs are imported lazily, so start-up stays quick."""

from graphrec.api.communities import CommunityCalls
from graphrec.api.evaluate import EvaluateCalls
from graphrec.api.explore import ExploreCalls
from graphrec.api.follow import FollowCalls
from graphrec.api.fuzzy_rules import FuzzyRuleCalls
from graphrec.api.imports import ImportCalls
from graphrec.api.interests import InterestCalls
from graphrec.api.products import ProductCalls
from graphrec.api.similar import SimilarCalls
from graphrec.api.upkeep import UpkeepCalls


class GraphRec(
    ImportCalls,
    FollowCalls,
    FuzzyRuleCalls,
    EvaluateCalls,
    CommunityCalls,
    SimilarCalls,
    InterestCalls,
    ProductCalls,
    ExploreCalls,
    UpkeepCalls,
):
    """A recommender on one Neo4j database. Use it in a `with` block, or call `close`."""
