// Friends of friends, drawn
// Returns the $k friends of friends that most followees lead to, each by two of those paths.
// :param user => 'u001'
// :param k => 10
CALL () {
  // include friends_of_friends
  LIMIT $k
}
MATCH (u:User {id: $user}), (v:User {id: id})
CALL (u, v) {
  MATCH path = (u)-[:FOLLOWS]->(w:User)-[:FOLLOWS]->(v)
  RETURN path ORDER BY w.id LIMIT 2
}
RETURN path, via
