// Returns the f-neighbourhoods of the accounts $ids as columns. `source` is a position in $ids; 0 is no date.
UNWIND range(0, size($ids) - 1) AS i
MATCH (u:User {id: $ids[i]})-[f:FOLLOWS]->(v:User)
WHERE v.id IS :: STRING NOT NULL
RETURN collect(i) AS source,
  collect(v.id) AS target,
  collect(coalesce(toFloatOrNull(f.weight), 1)) AS weight,
  collect(CASE WHEN f.created_at IS :: ZONED DATETIME NOT NULL THEN f.created_at.epochSeconds ELSE 0 END) AS created_at
