// Ties between two accounts
// Returns the paths between $user and $other: direct ones, and up to $k each through accounts, tweets and hashtags.
// :param user => 'u001'
// :param other => 'u002'
// :param k => 10
MATCH (u:User {id: $user}), (v:User {id: $other})
CALL (u, v) {
  MATCH path = (u)--(v)
  RETURN 'direct' AS through, [path] AS paths
  UNION ALL
  MATCH path = (u)-[:MEMBER_OF]->(:Community)<-[:MEMBER_OF]-(v)
  RETURN 'community' AS through, [path] AS paths
  UNION ALL
  MATCH path = (u)-[:FOLLOWS]-(w:User)-[:FOLLOWS]-(v)
  WITH w, collect(path) AS paths
  RETURN 'account' AS through, paths ORDER BY size(paths) DESC, w.id LIMIT $k
  UNION ALL
  MATCH path = (u)-[:POSTED|RETWEETED|LIKED|MENTIONS]-(t:Tweet)-[:POSTED|RETWEETED|LIKED|MENTIONS]-(v)
  WITH t, collect(path) AS paths
  RETURN 'tweet' AS through, paths ORDER BY t.created_at DESC LIMIT $k
  UNION ALL
  UNWIND [u, v] AS writer
  MATCH path = (writer)-[:POSTED]->(:Tweet)-[:TAGGED]->(h:Hashtag)
  WITH h, writer, collect(path)[0] AS example
  WITH h, collect(example) AS paths WHERE size(paths) = 2
  RETURN 'hashtag' AS through, paths ORDER BY h.name LIMIT $k
}
RETURN through, paths
