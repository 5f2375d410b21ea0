// Returns the INTERESTED_IN edges that graphrec derived for the accounts $ids, as columns.
UNWIND $ids AS id
MATCH (u:User {id: id})-[r:INTERESTED_IN {origin: 'graphrec'}]->(i:Interest)
RETURN collect(id) AS source, collect(coalesce(toStringOrNull(i.name), '')) AS target, collect(elementId(r)) AS edge,
  collect(coalesce(r.weight, -1.0)) AS weight, collect(coalesce(r.mentions, 0)) AS mentions,
  collect(coalesce(r.implied_by, [])) AS implied_by, collect(r.suggested IS NOT NULL) AS suggested
