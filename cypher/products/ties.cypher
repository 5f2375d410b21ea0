// Returns the $most strongest ties of each of the accounts $ids that it may borrow from, strongest first.
UNWIND $ids AS id
MATCH (u:User {id: id})
CALL (u) {
  MATCH (u)-[f:FRIENDSHIP {origin: 'graphrec', tie: true}]->(v:User)
  WHERE v <> u AND f.weight > 0 AND coalesce(v.discoverable <> false, true)
    AND NOT EXISTS { (u)-[:MUTES|DISMISSED]->(v) }
    AND NOT EXISTS { (u)-[:BLOCKS]-(v) }
  WITH v, f ORDER BY f.weight DESC, v.id LIMIT $most
  RETURN collect([v.id, f.weight]) AS ties
}
RETURN id, ties
