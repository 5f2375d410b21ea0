// Returns the comment neighbourhoods of the accounts $ids as columns. `account` is a position in $ids; 0 is no date.
UNWIND range(0, size($ids) - 1) AS i
MATCH (u:User {id: $ids[i]})-[r:POSTED|RETWEETED]->(t:Tweet)
WITH i, t, r:RETWEETED AS retweet, CASE WHEN r:RETWEETED THEN coalesce(r.created_at, t.created_at) ELSE t.created_at END AS at
RETURN collect(i) AS account,
  collect(coalesce(toStringOrNull(t.text), '')) AS text,
  collect(retweet) AS retweet,
  collect($replies AND EXISTS { (t)-[:REPLY_TO]->() }) AS reply,
  collect(CASE WHEN at IS :: ZONED DATETIME NOT NULL THEN at.epochSeconds ELSE 0 END) AS created_at
