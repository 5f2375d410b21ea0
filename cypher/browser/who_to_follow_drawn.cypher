// Who to follow, drawn
// Returns the suggestions as paths, each with the closest followee who follows it.
// :param user => 'u001'
// :param k => 10
CALL () {
  // include who_to_follow
}
MATCH suggestion = (u:User {id: $user})-[:FRIENDSHIP {origin: 'graphrec'}]->(v:User {id: id})
OPTIONAL MATCH through = (u)-[:FOLLOWS]->(w:User)-[:FOLLOWS]->(v)
OPTIONAL MATCH (u)-[tie:FRIENDSHIP {origin: 'graphrec'}]->(w)
WITH id, weight, suggestion, through ORDER BY coalesce(tie.weight, 0) DESC, w.id
WITH id, weight, suggestion, collect(through)[0] AS through
RETURN suggestion, through
ORDER BY weight DESC, id
