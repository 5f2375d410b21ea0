// Returns the interaction totals that the accounts $ids received, as columns. `target` is a position in $ids.
UNWIND range(0, size($ids) - 1) AS i
MATCH (v:User {id: $ids[i]})<-[x:INTERACTED]-(u:User)
WHERE u.id IS :: STRING NOT NULL
RETURN collect(u.id) AS source, collect(i) AS target, collect(coalesce(toStringOrNull(x.kind), 'mention')) AS kind,
  collect(coalesce(toFloatOrNull(x.count), 1.0)) AS count
