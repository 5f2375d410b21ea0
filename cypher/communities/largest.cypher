// Returns the $top largest of graphrec's communities, with the ids of their members and of their central accounts.
MATCH (c:Community {origin: 'graphrec'})
WHERE c.size > 0
WITH c ORDER BY c.size DESC, c.id LIMIT $top
CALL (c) {
  MATCH (c)<-[m:MEMBER_OF {origin: 'graphrec'}]-(u:User)
  WITH m, u ORDER BY m.central, u.id
  RETURN collect(CASE WHEN m.central IS NOT NULL THEN u.id END) AS central, collect(u.id) AS members
}
RETURN c.id AS id, c.label AS label, c.size AS size, central, members
ORDER BY size DESC, id
