// Returns the FRIENDSHIP edges stored for the accounts $ids: suggestions and ties.
// Columns: user string, other string, weight float, tie boolean, tweet_sim float, followee_sim float, followee_tweet_sim float
UNWIND $ids AS id
MATCH (u:User {id: id})-[f:FRIENDSHIP {origin: 'graphrec'}]->(v:User)
WITH id, v, f ORDER BY id, f.weight DESC, v.id
RETURN collect([id, v.id, f.weight, f.tie IS NOT NULL, f.tweet_sim, f.followee_sim, f.followee_tweet_sim]) AS rows
