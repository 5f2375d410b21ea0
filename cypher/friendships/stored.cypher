// Returns the FRIENDSHIP edges that graphrec stored for the accounts $ids, as columns. `source` is a position in $ids.
UNWIND range(0, size($ids) - 1) AS i
MATCH (u:User {id: $ids[i]})-[f:FRIENDSHIP]->(v:User)
// A projection reads all properties in one pass.
WITH i, v, f, f {.origin, .weight, .tie, .tweet_sim, .followee_sim, .followee_tweet_sim} AS held
WHERE held.origin = 'graphrec'
RETURN collect(i) AS source, collect(coalesce(v.id, '')) AS target, collect(elementId(f)) AS edge,
  collect(coalesce(held.weight, -1.0)) AS weight, collect(held.tie IS NOT NULL) AS tie,
  collect(coalesce(held.tweet_sim, -1.0)) AS tweet_sim, collect(coalesce(held.followee_sim, -1.0)) AS followee_sim,
  collect(coalesce(held.followee_tweet_sim, -1.0)) AS followee_tweet_sim
