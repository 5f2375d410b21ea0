// Who to follow, and why
// Returns each suggestion with the evidence in the graph: followees who follow it, a follow back, shared hashtags.
// :param user => 'u001'
// :param k => 10
CALL () {
  // include who_to_follow
}
MATCH (u:User {id: $user})
CALL (u) {
  MATCH (u)-[:POSTED]->(t:Tweet)
  WITH t LIMIT 200
  MATCH (t)-[:TAGGED]->(h:Hashtag)
  RETURN collect(DISTINCT h) AS own_hashtags
}
MATCH (v:User {id: id})
CALL (u, v) {
  MATCH (u)-[:FOLLOWS]->(w:User)
  WHERE EXISTS { (w)-[:FOLLOWS]->(v) }
  WITH DISTINCT w
  WITH coalesce('@' + w.handle, w.id) AS followee ORDER BY followee
  RETURN collect(followee) AS followees
}
CALL (v, own_hashtags) {
  MATCH (v)-[:POSTED]->(t:Tweet)
  WITH t LIMIT 200
  MATCH (t)-[:TAGGED]->(h:Hashtag)
  WHERE h IN own_hashtags
  WITH h.name AS hashtag, count(*) AS uses ORDER BY uses DESC, hashtag LIMIT 5
  RETURN collect(hashtag) AS shared_hashtags
}
RETURN id, handle, weight, size(followees) AS followed_by, followees[..3] AS such_as,
  EXISTS { (v)-[:FOLLOWS]->(u) } AS follows_you, shared_hashtags, tweet_sim, followee_sim, followee_tweet_sim
ORDER BY weight DESC, id
