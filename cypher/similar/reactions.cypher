// Returns, as columns, how many of each account's tweets the accounts $ids retweeted and liked, and their INTERACTED totals.
UNWIND $ids AS id
MATCH (u:User {id: id})
CALL (u) {
  MATCH (u)-[:RETWEETED]->(t:Tweet)<-[:POSTED]-(v:User)
  RETURN v, 'retweet' AS kind, count(DISTINCT t) AS seen, 0.0 AS total
  UNION ALL
  MATCH (u)-[:LIKED]->(t:Tweet)<-[:POSTED]-(v:User)
  RETURN v, 'like' AS kind, count(DISTINCT t) AS seen, 0.0 AS total
  UNION ALL
  MATCH (u)-[x:INTERACTED]->(v:User)
  RETURN v, coalesce(toStringOrNull(x.kind), 'mention') AS kind, 0 AS seen, sum(coalesce(toFloatOrNull(x.count), 1.0)) AS total
}
WITH id, v, kind, seen, total WHERE v.id IS :: STRING NOT NULL AND NOT coalesce(v.stub = true, false)
RETURN collect(id) AS source, collect(v.id) AS target, collect(kind) AS kind, collect(seen) AS score,
  collect(seen) AS seen, collect(total) AS total
