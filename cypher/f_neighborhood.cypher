// F-neighbourhood
// Returns the accounts that $user follows.
// :param user => 'u001'
MATCH (u:User {id: $user})-[:FOLLOWS]->(v:User)
WHERE v <> u
WITH DISTINCT v
RETURN v.id AS id, toStringOrNull(v.handle) AS handle, toStringOrNull(v.name) AS name
ORDER BY id
