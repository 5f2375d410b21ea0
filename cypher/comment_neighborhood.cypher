// Comment neighbourhood
// Returns the tweets that $user wrote or retweeted.
// :param user => 'u001'
MATCH (u:User {id: $user})-[:POSTED|RETWEETED]->(t:Tweet)
RETURN t.id AS id, u.id AS account, t.text AS text
ORDER BY id
