// Returns the FRIENDSHIP edges that graphrec stored for the accounts $ids, as columns. `source` is a position in $ids.
UNWIND range(0, size($ids) - 1) AS i
MATCH (u:User {id: $ids[i]})-[f:FRIENDSHIP {origin: 'graphrec'}]->(v:User)
RETURN collect(i) AS source, collect(coalesce(v.id, '')) AS target, collect(elementId(f)) AS edge,
  collect(coalesce(f.weight, -1.0)) AS weight, collect(f.tie IS NOT NULL) AS tie,
  collect(coalesce(f.tweet_sim, -1.0)) AS tweet_sim, collect(coalesce(f.followee_sim, -1.0)) AS followee_sim,
  collect(coalesce(f.followee_tweet_sim, -1.0)) AS followee_tweet_sim
