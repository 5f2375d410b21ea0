// Communities
// Returns the largest communities with their central accounts.
MATCH (c:Community {origin: 'graphrec'})
WITH c ORDER BY c.size DESC, c.id LIMIT 50
RETURN c.id AS id, c.label AS label, c.size AS size, COLLECT {
  MATCH (c)<-[m:MEMBER_OF {origin: 'graphrec'}]-(u:User)
  WHERE m.central IS NOT NULL
  RETURN coalesce('@' + u.handle, u.id) ORDER BY m.central
} AS central
ORDER BY size DESC, id
