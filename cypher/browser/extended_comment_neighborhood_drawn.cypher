// Extended comment neighbourhood, drawn
// Returns paths through $k followees of $user to the three newest tweets of each.
// :param user => 'u001'
// :param k => 10
MATCH follow = (u:User {id: $user})-[:FOLLOWS]->(v:User)
WHERE v <> u AND EXISTS { (v)-[:POSTED|RETWEETED]->() }
WITH follow, v LIMIT $k
CALL (v) {
  MATCH comment = (v)-[:POSTED|RETWEETED]->(t:Tweet)
  RETURN comment ORDER BY t.created_at DESC LIMIT 3
}
RETURN follow, comment
