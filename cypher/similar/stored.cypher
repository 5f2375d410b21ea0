// Returns the SIMILAR_TO edges that graphrec stored for the accounts $ids, as columns.
UNWIND $ids AS id
MATCH (u:User {id: id})-[s:SIMILAR_TO {origin: 'graphrec'}]->(v:User)
RETURN collect(id) AS source, collect(coalesce(v.id, '')) AS target, collect(elementId(s)) AS edge,
  collect(coalesce(s.weight, -1.0)) AS weight
