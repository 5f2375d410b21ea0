// Who to follow, drawn
// Returns the suggestions as paths, each with the closest followee who follows it.
// :param user => 'u001'
// :param k => 10
CALL () {
  // include who_to_follow
}
MATCH suggestion = (u:User {id: $user})-[:FRIENDSHIP {origin: 'graphrec'}]->(v:User {id: id})
RETURN suggestion, COLLECT {
  MATCH (u)-[:FOLLOWS]->(w:User)
  WHERE EXISTS { (w)-[:FOLLOWS]->(v) }
  OPTIONAL MATCH (u)-[tie:FRIENDSHIP {origin: 'graphrec'}]->(w)
  WITH w ORDER BY coalesce(tie.weight, 0) DESC, w.id LIMIT 1
  MATCH path = (u)-[:FOLLOWS]->(w)-[:FOLLOWS]->(v)
  RETURN path
}[0] AS through
ORDER BY weight DESC, id
