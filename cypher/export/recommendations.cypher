// Returns whom the accounts $ids should follow: all stored suggestions that are still eligible, best first.
// Columns: user string, other string, handle string, name string, weight float, tweet_sim float, followee_sim float, followee_tweet_sim float
UNWIND $ids AS account
CALL (account) {
  // include who_to_follow with $user = account, $k = 1000000
}
RETURN collect([account, id, handle, name, weight, tweet_sim, followee_sim, followee_tweet_sim]) AS rows
