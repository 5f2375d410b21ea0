// Returns in one round trip the settings of the last refresh, if there was one, and its $k suggestions for $user.
CALL () {
  // include refresh/state
}
CALL () {
  CALL () {
    // include who_to_follow
  }
  RETURN collect({
    id: id, handle: handle, name: name, weight: weight,
    tweet_sim: tweet_sim, followee_sim: followee_sim, followee_tweet_sim: followee_tweet_sim
  }) AS rows
}
RETURN method, top, links, popularity, dormant_after, digest, rows
