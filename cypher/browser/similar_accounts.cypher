// Similar accounts
// Lists the accounts that `graphrec similar --all` stored for $user. Until it has run, the one row is empty.
// :param user => 'u001'
MATCH (u:User {id: $user})
OPTIONAL MATCH (u)-[s:SIMILAR_TO {origin: 'graphrec'}]->(v:User)
WHERE coalesce(v.discoverable <> false, true) AND NOT EXISTS { (u)-[:MUTES|DISMISSED]->(v) } AND NOT EXISTS { (u)-[:BLOCKS]-(v) }
RETURN v.id AS id, v.handle AS handle, v.name AS name, s.weight AS weight
ORDER BY weight DESC, id
