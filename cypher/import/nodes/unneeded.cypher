// Returns the ids of those imported $nodes that have no relationships but derived ones.
CALL () {
  // include import/nodes/find
}
WITH id, n WHERE n.origin IN $sources AND NOT EXISTS { (n)-[r]-() WHERE coalesce(r.origin, '') <> 'graphrec' }
RETURN collect(id) AS ids
