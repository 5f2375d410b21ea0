// Returns the number of tweets.
MATCH (t:Tweet)
RETURN count(t) AS count
