// Returns some hashtags and texts of each of the accounts $ids.
UNWIND $ids AS id
MATCH (u:User {id: id})
WITH id, COLLECT { MATCH (u)-[:POSTED|RETWEETED]->(t:Tweet) WITH t LIMIT 100 RETURN t ORDER BY t.id } AS tweets
RETURN id,
  COLLECT { UNWIND tweets AS t MATCH (t)-[:TAGGED]->(h:Hashtag) RETURN toStringOrNull(h.name) } AS hashtags,
  COLLECT { UNWIND tweets[..12] AS t MATCH (t:Tweet) RETURN toStringOrNull(t.text) } AS texts
