"""Who-to-follow without graphrec, from the graph in Neo4j to weighted PEER edges in Neo4j. refresh.py runs these.

    python benchmarks/peers.py PEER EDGES

Each writes about EDGES edges, an equal number an account. They import nothing of graphrec's, and take the connection
from NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD.
"""

import os
import sys
import warnings
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
from neo4j import Driver, GraphDatabase

BATCH = 10_000
LONGEST = 20
"""graphrec writes 10 suggestions and up to 10 ties an account."""


def manual(driver: Driver, edges: int) -> None:
    """implicit's item kNN, with rows in and out, as the driver's manual shows."""
    records, _, _ = driver.execute_query("MATCH (u:User)-[:FOLLOWS]->(v:User) RETURN u.id AS u, v.id AS v")
    _write_rows(driver, *_item_knn([record["u"] for record in records], [record["v"] for record in records], edges))


def expert(driver: Driver, edges: int) -> None:
    """The same, with columns in and out."""
    query = "MATCH (u:User)-[:FOLLOWS]->(v:User) RETURN collect(u.id) AS u, collect(v.id) AS v"
    columns = _item_knn(*driver.execute_query(query).records[0], edges)
    query = """
        UNWIND range(0, size($u) - 1) AS i
        MATCH (u:User {id: $u[i]}), (v:User {id: $v[i]})
        CREATE (u)-[:PEER {weight: $weight[i]}]->(v)
    """
    for start in range(0, len(columns[0]), BATCH):
        u, v, weight = (column[start : start + BATCH] for column in columns)
        driver.execute_query(query, u=u, v=v, weight=weight)


def tfidf(driver: Driver, edges: int) -> None:
    """The cosine of accounts' tweets: read as rows, and weighed by scikit-learn's TfidfVectorizer."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    tweets = defaultdict(list)
    for record in driver.execute_query("MATCH (u:User)-[:POSTED]->(t:Tweet) RETURN u.id AS u, t.text AS text").records:
        tweets[record["u"]].append(record["text"] or "")
    ids, row_of = list(tweets), dict(zip(tweets, count()))
    vectors = TfidfVectorizer(stop_words="english").fit_transform(" ".join(texts) for texts in tweets.values())
    query = "MATCH (u:User) RETURN u.id AS u, [(u)-[:FOLLOWS]->(v:User) | v.id] AS followees"
    followees = dict(map(tuple, driver.execute_query(query).records))
    found, by_term = [], vectors.T.tocsr()
    for start in range(0, len(ids), 500):
        for u, cosines in zip(ids[start:], (vectors[start : start + 500] @ by_term).toarray(), strict=False):
            cosines[[row_of[v] for v in (u, *followees[u]) if v in row_of]] = 0
            best = np.argpartition(-cosines, min(LONGEST, len(ids) - 1))[:LONGEST]
            found += [(u, ids[v], float(cosines[v])) for v in best if cosines[v] > 0]
    _write_rows(driver, *zip(*found[:edges], strict=True))


def cypher(driver: Driver, edges: int) -> None:
    """Friends of friends, counted in the server."""
    query = """
        MATCH (u:User) WHERE EXISTS { (u)-[:FOLLOWS]->() }
        CALL (u) {
          MATCH (u)-[:FOLLOWS]->()-[:FOLLOWS]->(v:User)
          WITH v, count(*) AS via
          WHERE v <> u AND NOT EXISTS { (u)-[:FOLLOWS]->(v) }
          WITH v, via ORDER BY via DESC LIMIT $top
          CREATE (u)-[:PEER {weight: toFloat(via)}]->(v)
        } IN TRANSACTIONS OF 500 ROWS
    """
    with driver.session() as session:
        session.run(query, top=_list_length(driver, edges)).consume()


def gds(driver: Driver, edges: int) -> None:
    """Node similarity in Neo4j's Graph Data Science library, at its defaults."""
    driver.execute_query("CALL gds.graph.project('peer', 'User', 'FOLLOWS')")
    settings = {"writeRelationshipType": "PEER", "writeProperty": "weight", "topK": _list_length(driver, edges)}
    with driver.session() as session:
        settings["concurrency"] = min(os.cpu_count() or 1, 4)  # the open edition's limit
        session.run("CALL gds.nodeSimilarity.write('peer', $settings)", settings=settings).consume()
    driver.execute_query("CALL gds.graph.drop('peer') YIELD graphName RETURN graphName")


def floor(driver: Driver, edges: int) -> None:
    """No scoring: read the follows by internal id, and let two writers create edges to accounts two steps away."""
    query = "MATCH (u)-[:FOLLOWS]->(v) RETURN collect(id(u)) AS u, collect(id(v)) AS v"
    followers, followees = map(np.array, driver.execute_query(query).records[0])
    order = np.argsort(followers)
    followers, followees = followers[order], followees[order]
    rng, accounts = np.random.default_rng(0), np.unique(followers)
    sources = accounts[np.arange(edges) * len(accounts) // edges]
    targets = sources
    for _ in range(2):
        first, last = (np.searchsorted(followers, targets, side) for side in ("left", "right"))
        step = np.minimum(rng.integers(first, np.maximum(last, first + 1)), len(followees) - 1)
        targets = np.where(last > first, followees[step], targets)
    query = """
        UNWIND range(0, size($u) - 1) AS i
        MATCH (u), (v) WHERE id(u) = $u[i] AND id(v) = $v[i]
        CREATE (u)-[:PEER {weight: 0.5}]->(v)
    """

    def write(starts: np.ndarray) -> None:
        for start in starts:
            u, v = (column[start : start + BATCH].tolist() for column in (sources, targets))
            driver.execute_query(query, u=u, v=v)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, np.array_split(np.arange(0, edges, BATCH), 2)))


def _item_knn(followers: list[str], followees: list[str], edges: int) -> tuple[list[str], list[str], list[float]]:
    from implicit.nearest_neighbours import CosineRecommender
    from scipy.sparse import csr_matrix

    numbers: dict[str, int] = defaultdict(count().__next__)
    ends = tuple(np.fromiter(map(numbers.__getitem__, ids), np.int32, len(ids)) for ids in (followers, followees))
    ids, size = np.array(list(numbers), object), len(numbers)
    links = csr_matrix((np.ones(len(followers)), ends), (size, size))
    knn = CosineRecommender(K=100)
    warnings.simplefilter("ignore")  # about a conversion of its own making
    knn.fit(links, show_progress=False)
    targets, scores = knn.recommend(np.arange(size), links, N=LONGEST)
    sources, places = np.nonzero((targets >= 0) & (targets != np.arange(size)[:, None]) & (scores > 0))
    kept = np.sort(np.argsort(places, kind="stable")[:edges])
    sources, places = sources[kept], places[kept]
    return ids[sources].tolist(), ids[targets[sources, places]].tolist(), scores[sources, places].tolist()


def _write_rows(driver: Driver, sources: list[str], targets: list[str], weights: list[float]) -> None:
    rows = [{"u": u, "v": v, "weight": weight} for u, v, weight in zip(sources, targets, weights, strict=True)]
    query = """
        UNWIND $rows AS row
        MATCH (u:User {id: row.u}), (v:User {id: row.v})
        CREATE (u)-[:PEER {weight: row.weight}]->(v)
    """
    for start in range(0, len(rows), BATCH):
        driver.execute_query(query, rows=rows[start : start + BATCH])


def _list_length(driver: Driver, edges: int) -> int:
    query = "MATCH (u:User) WHERE EXISTS { (u)-[:FOLLOWS]->() } RETURN count(u)"
    return min(round(edges / driver.execute_query(query).records[0][0]), LONGEST)


PEERS = {peer.__name__: peer for peer in (floor, manual, expert, tfidf, cypher, gds)}

if __name__ == "__main__":
    login = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    options = {"notifications_min_severity": "OFF", "initial_retry_delay": 0.02}  # two writers can deadlock
    with GraphDatabase.driver(os.environ["NEO4J_URI"], auth=login, **options) as connection:
        PEERS[sys.argv[1]](connection, int(sys.argv[2]))
