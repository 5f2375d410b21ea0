// Returns each of graphrec's communities with its members, and their ranks as central accounts or 0.
MATCH (c:Community {origin: 'graphrec'})
CALL (c) {
  MATCH (c)<-[m:MEMBER_OF {origin: 'graphrec'}]-(u:User)
  WHERE u.id IS NOT NULL
  RETURN collect(u.id) AS account, collect(coalesce(m.central, 0)) AS central
}
RETURN c.id AS community, c.label AS label, c.size AS size, account, central
