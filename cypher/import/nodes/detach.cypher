// Deletes up to $limit of the relationships that graphrec imported or derived at $nodes, and returns their count.
CALL () {
  // include import/nodes/find
}
MATCH (n)-[r]-() WHERE r.origin IN $sources + 'graphrec'
WITH DISTINCT r LIMIT $limit
DELETE r
RETURN count(*) AS count
