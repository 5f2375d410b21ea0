// Returns what links $user to each of the accounts $others. The limits keep it quick around a hub.
MATCH (u:User {id: $user})
WITH u, COLLECT { MATCH (u)-[:FOLLOWS]->(w:User) WHERE w <> u RETURN DISTINCT w LIMIT 2000 } AS followees
UNWIND $others AS id
MATCH (v:User {id: id})
WITH u, id, v, followees, COUNT { (v)<-[:FOLLOWS]-() } AS followers
CALL (v, followees, followers) {
  // Passing a few followers is quicker than testing each pair. Around a hub it is not.
  UNWIND CASE WHEN followers <= 40 * size(followees) AND followers <= 5000
    THEN COLLECT { MATCH (v)<-[:FOLLOWS]-(fan) WHERE fan IN followees RETURN fan }
    ELSE COLLECT { UNWIND followees AS fan MATCH (fan)-[:FOLLOWS]->(v) RETURN fan }
  END AS w
  MATCH (w:User) WHERE w <> v
  WITH DISTINCT w
  WITH coalesce('@' + toStringOrNull(w.handle), toStringOrNull(w.id)) AS name ORDER BY name
  RETURN count(name) AS via, collect(name)[..2] AS via_names
}
RETURN id, via, via_names, size(followees) AS followees, followers,
  EXISTS { (v)-[:FOLLOWS]->(u) } AS follows_back,
  COUNT { MATCH (v)-[:FOLLOWS]->(w) WITH w LIMIT 5000 WHERE w IN followees RETURN DISTINCT w } AS shared,
  COLLECT { MATCH (u)-[x:INTERACTED]->(v) RETURN toStringOrNull(x.kind) } AS given,
  COLLECT { MATCH (v)-[x:INTERACTED]->(u) RETURN toStringOrNull(x.kind) } AS received
