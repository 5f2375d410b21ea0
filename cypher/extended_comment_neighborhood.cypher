// Extended comment neighbourhood
// Returns the tweets that the followees of $user wrote or retweeted.
// :param user => 'u001'
MATCH (u:User {id: $user})-[:FOLLOWS]->(v:User)
WHERE v <> u
WITH DISTINCT v
MATCH (v)-[:POSTED|RETWEETED]->(t:Tweet)
RETURN t.id AS id, v.id AS account, t.text AS text
ORDER BY account, id
