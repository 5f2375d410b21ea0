// Creates derived INTERESTED_IN edges from columns.
UNWIND range(0, size($source) - 1) AS n
WITH $target[n] AS name, collect(n) AS positions
CALL (name) { MATCH (i:Interest {name: name}) RETURN i LIMIT 1 }
UNWIND positions AS n
MATCH (u:User {id: $source[n]})
CREATE (u)-[:INTERESTED_IN {
  origin: 'graphrec', weight: $weight[n], mentions: $mentions[n],
  implied_by: CASE WHEN size($implied_by[n]) > 0 THEN $implied_by[n] END, suggested: CASE WHEN $suggested[n] THEN true END
}]->(i)
