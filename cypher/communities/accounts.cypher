// Returns what the map and the exports show of the accounts $ids.
// Columns: id string, handle string, name string, discoverable boolean, community string
UNWIND $ids AS id
MATCH (u:User {id: id})
RETURN collect([
  id, toStringOrNull(u.handle), toStringOrNull(u.name), coalesce(toBooleanOrNull(u.discoverable), true),
  COLLECT { MATCH (u)-[:MEMBER_OF {origin: 'graphrec'}]->(c:Community) RETURN c.id }[0]
]) AS rows
