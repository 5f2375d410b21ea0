// Deletes up to $limit of graphrec's relationships at $nodes. Returns their count, and those of their other ends
// that say nothing by themselves.
UNWIND $nodes AS node
MATCH (n)-[r]-(other)
WHERE elementId(n) = node AND r.origin IN $ours[type(r)]
WITH r, other LIMIT $limit
DELETE r
WITH other, other:Hashtag|Interest|Page|Tweet OR EXISTS { (other:User {stub: true}) } AS dependent
RETURN count(*) AS count, collect(DISTINCT CASE WHEN dependent THEN elementId(other) END) AS dependents
