// Returns whom the accounts $ids must not be offered, and why, as columns. `source` is a position in $ids.
UNWIND range(0, size($ids) - 1) AS i
MATCH (u:User {id: $ids[i]})
CALL (u) {
  MATCH (u)-[:BLOCKS]->(v:User) RETURN v, 'blocked' AS reason
  UNION ALL MATCH (u)<-[:BLOCKS]-(v:User) RETURN v, 'blocked by' AS reason
  UNION ALL MATCH (u)-[:MUTES]->(v:User) RETURN v, 'muted' AS reason
  UNION ALL MATCH (u)-[:DISMISSED]->(v:User) RETURN v, 'dismissed' AS reason
}
WITH i, v, reason WHERE v.id IS :: STRING NOT NULL
RETURN collect(i) AS source, collect(v.id) AS target, collect(reason) AS reason
