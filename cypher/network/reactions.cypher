// Returns how often each account reacted to tweets by the accounts $ids, as columns. `target` is a position in $ids.
UNWIND range(0, size($ids) - 1) AS i
MATCH (v:User {id: $ids[i]})-[:POSTED]->(t:Tweet)
CALL (t) {
  MATCH (t)<-[:RETWEETED]-(u:User) RETURN u, 'retweet' AS kind
  UNION ALL MATCH (t)<-[:LIKED]-(u:User) RETURN u, 'like' AS kind
  UNION ALL MATCH (t)<-[:REPLY_TO]-(:Tweet)<-[:POSTED]-(u:User) RETURN u, 'reply' AS kind
  UNION ALL MATCH (t)<-[:QUOTES]-(:Tweet)<-[:POSTED]-(u:User) RETURN u, 'quote' AS kind
}
WITH i, u, kind, count(*) AS count
WHERE u.id IS :: STRING NOT NULL
RETURN collect(u.id) AS source, collect(i) AS target, collect(kind) AS kind, collect(count) AS count
