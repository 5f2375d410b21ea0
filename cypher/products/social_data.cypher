// Returns, for each of the accounts $ids, its names, its $most latest posts, retweets and liked posts, its liked pages,
// and the products that it rated 2 or less. A kind is a position in: post, retweet, like, page.
UNWIND $ids AS id
MATCH (u:User {id: id})
CALL (u) {
  MATCH (u)-[r:POSTED|RETWEETED|LIKED]->(t:Tweet)
  WITH t, min(CASE WHEN r:POSTED THEN 0 WHEN r:RETWEETED THEN 1 ELSE 2 END) AS kind
  WHERE t.text IS :: STRING NOT NULL
  ORDER BY t.created_at IS NULL, t.created_at DESC, t.id LIMIT $most
  RETURN collect([kind, toStringOrNull(t.id), t.text]) AS posts
}
CALL (u) {
  MATCH (u)-[:LIKED]->(page:Page)
  WITH DISTINCT page ORDER BY page.id LIMIT $most
  RETURN collect([3, toStringOrNull(page.id),
    coalesce(toStringOrNull(page.name), toStringOrNull(page.id), '') + coalesce('. ' + toStringOrNull(page.category), '')
  ]) AS pages
}
RETURN id, toStringOrNull(u.handle) AS handle, toStringOrNull(u.name) AS name, posts + pages AS data,
  [(u)-[rated:RATED]->(p:Product) WHERE toFloatOrNull(rated.rating) <= 2 | p.id] AS unwanted
