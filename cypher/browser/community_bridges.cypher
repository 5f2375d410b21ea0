// Community bridges
// Returns the strongest friendship from the community of $user to each of $k others, as paths between the two.
// In a very large community, it looks at 500 members.
// :param user => 'u001'
// :param k => 10
MATCH (u:User {id: $user})-[:MEMBER_OF {origin: 'graphrec'}]->(c:Community)
MATCH (c)<-[:MEMBER_OF]-(v:User)
WITH c, collect(v) AS members
UNWIND members[..500] AS v
MATCH (v)-[f:FRIENDSHIP]->(w:User)
WHERE NOT w IN members
WITH c, v, f, w WHERE f.origin = 'graphrec'
WITH c, v, f, w ORDER BY f.weight DESC LIMIT 300
MATCH path = (c)<-[:MEMBER_OF]-(v)-[f]->(w)-[:MEMBER_OF {origin: 'graphrec'}]->(d:Community)
WITH d, f, path ORDER BY f.weight DESC
WITH d, collect(path)[0] AS bridge, max(f.weight) AS weight
RETURN bridge, weight
ORDER BY weight DESC
LIMIT $k
