// Returns some hashtags and texts of each of the accounts $ids.
UNWIND $ids AS id
MATCH (u:User {id: id})
WITH id, COLLECT { MATCH (u)-[:POSTED|RETWEETED]->(t:Tweet) RETURN t LIMIT 50 } AS tweets
RETURN id,
  COLLECT { UNWIND tweets AS t MATCH (t)-[:TAGGED]->(h:Hashtag) RETURN toStringOrNull(h.name) } AS hashtags,
  COLLECT { UNWIND tweets AS t MATCH (t:Tweet) WITH t ORDER BY t.id LIMIT 12 RETURN toStringOrNull(t.text) } AS texts
