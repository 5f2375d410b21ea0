// Returns the ids of the accounts with a relationship of one $kind that a stream made under one of $records.
CALL () {
  MATCH (u:User)-[r:FOLLOWS]->() WHERE $kind = 'follows' RETURN u, r
  UNION ALL MATCH (u:User)-[r:RETWEETED]->() WHERE $kind = 'retweets' RETURN u, r
  UNION ALL MATCH (u:User)-[r:LIKED]->() WHERE $kind = 'likes' RETURN u, r
  UNION ALL MATCH (u:User)-[r:BLOCKS]->() WHERE $kind = 'blocks' RETURN u, r
}
WITH u WHERE r.record IN $records
RETURN collect(DISTINCT u.id) AS ids
