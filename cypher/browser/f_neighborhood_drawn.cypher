// F-neighbourhood, drawn
// Returns paths to 25 of the accounts that $user follows.
// :param user => 'u001'
MATCH path = (u:User {id: $user})-[:FOLLOWS]->(v:User)
WHERE v <> u
RETURN path
LIMIT 25
