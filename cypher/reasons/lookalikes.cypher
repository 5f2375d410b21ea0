// Returns for each of the accounts $others the follower, of the first few, who shares the most followees with $user.
MATCH (u:User {id: $user})
WITH u, COLLECT { MATCH (u)-[:FOLLOWS]->(w:User) RETURN w LIMIT 2000 } AS followees WHERE size(followees) > 0
UNWIND $others AS id
MATCH (v:User {id: id})
CALL (u, v, followees) {
  MATCH (v)<-[:FOLLOWS]-(x:User) WHERE x <> u
  WITH x LIMIT 40
  WITH coalesce('@' + toStringOrNull(x.handle), toStringOrNull(x.id)) AS name,
    COUNT { MATCH (x)-[:FOLLOWS]->(w) WITH w LIMIT 300 WHERE w IN followees RETURN DISTINCT w } AS shared
  WHERE shared > 0 AND name IS NOT NULL
  WITH name, shared LIMIT 6
  RETURN name, shared ORDER BY shared DESC, name LIMIT 1
}
RETURN id, name, shared
