// Returns the tweets with hashtags that the accounts $ids wrote, as columns.
UNWIND $ids AS id
MATCH (u:User {id: id})-[:POSTED]->(t:Tweet)
WITH id, t, [(t)-[:TAGGED]->(h:Hashtag) | toLower(toStringOrNull(h.name))] AS hashtags
WHERE size(hashtags) > 0
RETURN collect(id) AS id, collect(coalesce(toStringOrNull(t.text), '')) AS text, collect(hashtags) AS hashtags
