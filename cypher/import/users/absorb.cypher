// Moves up to $limit relationships from each account known only by name to the real one, given as $pairs of ids, and
// returns their count. What was derived is dropped, and what others wrote stays where it is.
UNWIND $pairs AS pair
MATCH (named:User {id: pair[0]})-[r]-(other), (real:User {id: pair[1]})
WHERE r.origin IN $sources + ['user', 'graphrec']
WITH DISTINCT named, r, other, real LIMIT $limit
WITH r, other, real, startNode(r) = named AS outward, r.origin <> 'graphrec' AND NOT other IN [named, real] AS kept
CALL (r, other, real, outward, kept) {
  WITH r, CASE WHEN outward THEN real ELSE other END AS a, CASE WHEN outward THEN other ELSE real END AS b WHERE kept
  WITH r, a, b WHERE NOT EXISTS {
    MATCH (a)-[same]->(b) WHERE type(same) = type(r) AND coalesce(same.kind = r.kind, true)
      AND coalesce(same.origin, '') <> 'graphrec'
  }
  CREATE (a)-[moved:$(type(r))]->(b)
  SET moved = properties(r)
}
DELETE r
RETURN count(*) AS count
