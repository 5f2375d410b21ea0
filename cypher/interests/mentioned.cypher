// Returns each interest with the accounts whose tweets mentioned it at the last refresh, and how often.
MATCH (i:Interest)
CALL (i) {
  MATCH (u:User)-[r:INTERESTED_IN {origin: 'graphrec'}]->(i)
  WHERE r.mentions > 0 AND u.id IS :: STRING NOT NULL
  RETURN collect(u.id) AS id, collect(r.mentions) AS mentions
}
RETURN toStringOrNull(i.name) AS spelling, id, mentions
