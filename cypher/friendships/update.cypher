// Sets all scores of the FRIENDSHIP edges $edge.
UNWIND range(0, size($edge) - 1) AS i
MATCH ()-[f]->() WHERE elementId(f) = $edge[i]
SET f.weight = $weight[i], f.tie = CASE WHEN $tie[i] THEN true END,
  f.tweet_sim = $tweet_sim[i], f.followee_sim = $followee_sim[i], f.followee_tweet_sim = $followee_tweet_sim[i]
