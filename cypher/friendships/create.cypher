// Creates FRIENDSHIP edges from columns. $source and $target are positions in $ids, so each account is found once.
UNWIND $ids AS id
OPTIONAL MATCH (u:User {id: id})
WITH collect([u]) AS found
UNWIND range(0, size($source) - 1) AS i
WITH i, found[$source[i]][0] AS u, found[$target[i]][0] AS v
WHERE u IS NOT NULL AND v IS NOT NULL
CREATE (u)-[:FRIENDSHIP {
  origin: 'graphrec', weight: $weight[i], tie: CASE WHEN $tie[i] THEN true END,
  tweet_sim: $tweet_sim[i], followee_sim: $followee_sim[i], followee_tweet_sim: $followee_tweet_sim[i]
}]->(v)
