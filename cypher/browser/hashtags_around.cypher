// Hashtags around an account
// Returns the hashtags that most followees of $user write, each with the number of them who do.
// :param user => 'u001'
// :param k => 10
MATCH (u:User {id: $user})-[:FOLLOWS]->(v:User)-[:POSTED]->()-[:TAGGED]->(h)
WITH h, count(DISTINCT v) AS followees
MATCH (h:Hashtag)
RETURN h.name AS hashtag, followees
ORDER BY followees DESC, hashtag
LIMIT $k
