// Creates SIMILAR_TO edges from columns.
UNWIND range(0, size($source) - 1) AS n
WITH $source[n] AS id, collect(n) AS positions
MATCH (u:User {id: id})
UNWIND positions AS n
MATCH (v:User {id: $target[n]})
CREATE (u)-[:SIMILAR_TO {origin: 'graphrec', weight: $weight[n]}]->(v)
