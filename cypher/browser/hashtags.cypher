// Hashtags
// Returns the hashtags that are in most tweets.
MATCH (h:Hashtag)
WITH h, COUNT { (h)<-[:TAGGED]-() } AS tweets
ORDER BY tweets DESC, h.name LIMIT 50
RETURN h.name AS hashtag, tweets
