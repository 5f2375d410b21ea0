// Returns the profiles of the accounts $ids as columns, with the numbers of relationships by which later reads are paged.
UNWIND $ids AS id
MATCH (u:User {id: id})
RETURN collect(id) AS id,
  collect(coalesce(toStringOrNull(u.handle), '')) AS handle,
  collect(coalesce(toStringOrNull(u.name), '')) AS name,
  collect(coalesce(toStringOrNull(u.gender), '')) AS gender,
  collect(coalesce(toStringOrNull(u.language), '')) AS language,
  collect(coalesce(toStringOrNull(u.location), '')) AS location,
  collect(coalesce(u.stub = true, false)) AS stub,
  collect(coalesce(u.discoverable <> false, true)) AS discoverable,
  collect(COUNT { (u)-[:FOLLOWS]->() }) AS follows,
  collect(COUNT { (u)-[:POSTED]->() }) AS posts
