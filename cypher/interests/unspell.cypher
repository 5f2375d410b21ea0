// Deletes the SPELLING_OF edges that the map $merged, from spelling to name, does not hold. Returns their count.
MATCH (i:Interest)-[s:SPELLING_OF {origin: 'graphrec'}]->(merged:Interest)
WHERE NOT coalesce($merged[toStringOrNull(i.name)] = merged.name, false)
DELETE s
RETURN count(*) AS count
