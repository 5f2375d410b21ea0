// Creates the tweets $new with their authors, mentions and hashtags. Each kind in $links has two columns of positions:
// in $new, and in the ids of $nodes. If someone has just deleted one of those nodes, nothing is created.
CYPHER replan=skip
CALL () {
  // include import/nodes/find
}
WITH collect(n) AS ends, size($nodes.users) AS users
WHERE size(ends) = users + size($nodes.hashtags)
CALL () {
  // include import/posts/create
  RETURN collect(t) AS tweets
}
CALL (ends, tweets) {
  UNWIND range(0, size($links.authors[0]) - 1) AS i
  WITH tweets[$links.authors[0][i]] AS t, ends[$links.authors[1][i]] AS u
  CREATE (t)<-[:POSTED {origin: $source}]-(u)
}
CALL (ends, tweets) {
  UNWIND range(0, size($links.mentions[0]) - 1) AS i
  WITH tweets[$links.mentions[0][i]] AS t, ends[$links.mentions[1][i]] AS u
  CREATE (t)-[:MENTIONS {origin: $source}]->(u)
}
CALL (ends, tweets, users) {
  UNWIND range(0, size($links.tags[0]) - 1) AS i
  WITH tweets[$links.tags[0][i]] AS t, ends[users + $links.tags[1][i]] AS h
  CREATE (t)-[:TAGGED {origin: $source}]->(h)
}
RETURN true AS done
