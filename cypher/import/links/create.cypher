// Creates relationships of one kind from the columns in $new, whose `source` and `target` are positions in the ids of
// $sources and $targets, so each node is found once. $rows maps that kind to the row numbers; other kinds do nothing.
// The plan is all index seeks whatever the counts, and slow to make, so it is kept while the graph grows.
CYPHER replan=skip
CALL () {
  // include import/nodes/find with $nodes = $sources
}
WITH collect(n) AS from
CALL () {
  CALL () {
    // include import/nodes/find with $nodes = $targets
  }
  RETURN collect(n) AS to
}
// A node that someone has just deleted would shift the positions, so then nothing is created.
WITH from, to WHERE size(from) + size(to) = $count
CALL (from, to) {
  UNWIND $rows.follows AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b,
    CASE WHEN $new.created_at[i] IS NOT NULL THEN datetime({epochMillis: $new.created_at[i]}) END AS at
  CREATE (a)-[:FOLLOWS {origin: $source, weight: $new.weight[i], record: $new.record[i], created_at: at}]->(b)
}
CALL (from, to) {
  UNWIND $rows.blocks AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:BLOCKS {origin: $source, record: $new.record[i]}]->(b)
}
CALL (from, to) {
  UNWIND $rows.mutes AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:MUTES {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.interactions AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:INTERACTED {origin: $source, kind: $new.kind[i], count: $new.count[i]}]->(b)
}
CALL (from, to) {
  UNWIND $rows.retweets AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b,
    CASE WHEN $new.created_at[i] IS NOT NULL THEN datetime({epochMillis: $new.created_at[i]}) END AS at
  CREATE (a)-[:RETWEETED {origin: $source, record: $new.record[i], created_at: at}]->(b)
}
CALL (from, to) {
  UNWIND $rows.likes AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b,
    CASE WHEN $new.created_at[i] IS NOT NULL THEN datetime({epochMillis: $new.created_at[i]}) END AS at
  CREATE (a)-[:LIKED {origin: $source, record: $new.record[i], created_at: at}]->(b)
}
CALL (from, to) {
  UNWIND $rows.pages AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:LIKED {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.interests AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:INTERESTED_IN {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.ratings AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:RATED {origin: $source, rating: $new.rating[i]}]->(b)
}
CALL (from, to) {
  UNWIND $rows.authors AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)<-[:POSTED {origin: $source}]-(b)
}
CALL (from, to) {
  UNWIND $rows.tags AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:TAGGED {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.mentions AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:MENTIONS {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.replies AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:REPLY_TO {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.quotes AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:QUOTES {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.shelves AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:IN_CATEGORY {origin: $source}]->(b)
}
CALL (from, to) {
  UNWIND $rows.branches AS i WITH i, from[$new.source[i]] AS a, to[$new.target[i]] AS b
  CREATE (a)-[:CHILD_OF {origin: $source}]->(b)
}
RETURN true AS done
