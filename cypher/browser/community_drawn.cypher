// Community of an account, drawn
// Returns the community of $user with 25 of its members, the central ones first.
// :param user => 'u001'
MATCH (u:User {id: $user})-[:MEMBER_OF {origin: 'graphrec'}]->(c:Community)
MATCH path = (v:User)-[m:MEMBER_OF {origin: 'graphrec'}]->(c)
RETURN path
ORDER BY v = u DESC, m.central, v.id
LIMIT 25
