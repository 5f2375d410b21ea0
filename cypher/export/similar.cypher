// Returns the similar accounts that `graphrec similar --all` stored for the accounts $ids, and that may still be shown.
// Columns: user string, other string, weight float
UNWIND $ids AS id
MATCH (u:User {id: id})-[s:SIMILAR_TO {origin: 'graphrec'}]->(v:User)
WHERE coalesce(v.discoverable <> false, true) AND NOT EXISTS { (u)-[:MUTES|DISMISSED]->(v) } AND NOT EXISTS { (u)-[:BLOCKS]-(v) }
WITH u, v, s ORDER BY u.id, s.weight DESC, v.id
RETURN collect([u.id, v.id, s.weight]) AS rows
