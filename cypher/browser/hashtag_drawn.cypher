// Hashtag, drawn
// Returns paths from the $k accounts that write $hashtag most, through one tweet of each.
// :param hashtag => 'coffee'
// :param k => 10
MATCH path = (u:User)-[:POSTED]->(:Tweet)-[:TAGGED]->(:Hashtag {name: toLower(ltrim($hashtag, '#'))})
WITH u, count(*) AS tweets, collect(path)[0] AS example
RETURN example, tweets
ORDER BY tweets DESC, u.id
LIMIT $k
