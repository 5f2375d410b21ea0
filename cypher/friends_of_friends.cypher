// Friends of friends
// Returns the accounts that the followees of $user follow and $user does not, with how many follow each.
// :param user => 'u001'
MATCH (u:User {id: $user})-[:FOLLOWS]->(w:User)
WHERE w <> u
WITH u, collect(DISTINCT w) AS followees
UNWIND followees AS w
MATCH (w)-[:FOLLOWS]->(v:User)
WHERE v <> u AND NOT v IN followees
WITH v, count(DISTINCT w) AS via
RETURN v.id AS id, toStringOrNull(v.handle) AS handle, toStringOrNull(v.name) AS name, via
ORDER BY via DESC, id
