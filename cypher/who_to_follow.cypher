// Who to follow
// Returns the best $k suggestions that the last refresh stored for $user and that are still eligible.
// :param user => 'u001'
// :param k => 10
MATCH (u:User {id: $user})-[f:FRIENDSHIP {origin: 'graphrec'}]->(v:User)
WHERE f.tie IS NULL AND v <> u AND coalesce(v.discoverable <> false, true)
  AND NOT EXISTS { (u)-[:FOLLOWS|MUTES|DISMISSED]->(v) }
  AND NOT EXISTS { (u)-[:BLOCKS]-(v) }
RETURN v.id AS id, toStringOrNull(v.handle) AS handle, toStringOrNull(v.name) AS name, f.weight AS weight,
  f.tweet_sim AS tweet_sim, f.followee_sim AS followee_sim, f.followee_tweet_sim AS followee_tweet_sim
ORDER BY weight DESC, id
LIMIT $k
