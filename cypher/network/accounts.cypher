// Returns columns about the accounts $ids, with the numbers of relationships by which later reads are paged.
UNWIND $ids AS id
MATCH (u:User {id: id})
RETURN collect(id) AS id,
  collect(coalesce(toStringOrNull(u.handle), '')) AS handle,
  collect(coalesce(u.stub = true, false)) AS stub,
  collect(coalesce(u.discoverable <> false, true)) AS discoverable,
  collect(COUNT { (u)-[:FOLLOWS]->() }) AS follows,
  collect(COUNT { (u)-[:POSTED|RETWEETED]->() }) AS posts
