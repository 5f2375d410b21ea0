// Comment neighbourhood, drawn
// Returns paths to the newest $k tweets that $user wrote or retweeted, and on to some of their hashtags.
// :param user => 'u001'
// :param k => 10
MATCH path = (u:User {id: $user})-[:POSTED|RETWEETED]->(t:Tweet)
WITH path, t ORDER BY t.created_at DESC LIMIT $k
RETURN path, COLLECT { MATCH tagged = (t)-[:TAGGED]->(:Hashtag) RETURN tagged LIMIT 5 } AS hashtags
