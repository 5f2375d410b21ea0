// Returns in one round trip the account $user, the last refresh, its $k suggestions, and what links $user to them.
CALL () {
  // include accounts/by_id with $ids = [$user]
}
WITH {id: id, handle: handle, name: name} AS account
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
CALL (rows) {
  // include reasons/near with $others = [row IN rows | row.id]
}
RETURN account, rows, near,
  {method: method, top: top, links: links, popularity: popularity, dormant_after: dormant_after, digest: digest} AS state
