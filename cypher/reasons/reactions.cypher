// Returns how the tweets of the accounts $sources, and their likes and retweets, address the accounts $targets.
UNWIND $sources AS source
MATCH (u:User {id: source})
CALL (u) {
  MATCH (u)-[:POSTED]->(t:Tweet) WITH t LIMIT $limit
  MATCH (t)-[r:MENTIONS|REPLY_TO|QUOTES]->(x)
  UNWIND CASE WHEN r:MENTIONS THEN [x] ELSE COLLECT { MATCH (x:Tweet)<-[:POSTED]-(author) RETURN author } END AS v
  MATCH (v:User) RETURN v, CASE WHEN r:MENTIONS THEN 'mention' WHEN r:QUOTES THEN 'quote' ELSE 'reply' END AS kind
  UNION
  MATCH (u)-[r:RETWEETED|LIKED]->(t:Tweet) WITH r, t LIMIT $limit
  MATCH (t)<-[:POSTED]-(v:User) RETURN v, CASE WHEN r:LIKED THEN 'like' ELSE 'retweet' END AS kind
}
WITH source, v, kind WHERE v.id IN $targets
RETURN source, v.id AS target, kind
