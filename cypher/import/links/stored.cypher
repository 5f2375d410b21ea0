// Returns the relationships of one kind, as rows of source, target, element id, holders and values. Each page maps that
// kind to some sources' ids, and gives one record, so the server holds little. `targets`, unless null, narrows them.
// Both lists are inside $asked, because Neo4j plans a query again for each size of a list that is a parameter itself.
// The plan is all index seeks whatever the counts, and slow to make, so it is kept while the graph grows.
CYPHER replan=skip
UNWIND $asked.pages AS page
CALL (page) {
  CALL (page) {
    UNWIND page.follows AS id MATCH (:User {id: id})-[r:FOLLOWS]->(b:User)
    RETURN id, b.id AS target, r,
      [r.weight, r.record, CASE WHEN r.created_at IS :: ZONED DATETIME THEN r.created_at.epochMillis END] AS values
    UNION ALL
    UNWIND page.blocks AS id MATCH (:User {id: id})-[r:BLOCKS]->(b:User)
    RETURN id, b.id AS target, r, [r.record] AS values
    UNION ALL
    UNWIND page.mutes AS id MATCH (:User {id: id})-[r:MUTES]->(b:User)
    RETURN id, b.id AS target, r, [] AS values
    UNION ALL
    UNWIND page.interactions AS id MATCH (:User {id: id})-[r:INTERACTED]->(b:User)
    RETURN id, b.id AS target, r, [r.kind, r.count] AS values
    UNION ALL
    UNWIND page.retweets AS id MATCH (:User {id: id})-[r:RETWEETED]->(b:Tweet)
    RETURN id, b.id AS target, r,
      [r.record, CASE WHEN r.created_at IS :: ZONED DATETIME THEN r.created_at.epochMillis END] AS values
    UNION ALL
    UNWIND page.likes AS id MATCH (:User {id: id})-[r:LIKED]->(b:Tweet)
    RETURN id, b.id AS target, r,
      [r.record, CASE WHEN r.created_at IS :: ZONED DATETIME THEN r.created_at.epochMillis END] AS values
    UNION ALL
    UNWIND page.pages AS id MATCH (:User {id: id})-[r:LIKED]->(b:Page)
    RETURN id, b.id AS target, r, [] AS values
    UNION ALL
    UNWIND page.interests AS id MATCH (:User {id: id})-[r:INTERESTED_IN]->(b:Interest)
    RETURN id, b.name AS target, r, [] AS values
    UNION ALL
    UNWIND page.ratings AS id MATCH (:User {id: id})-[r:RATED]->(b:Product)
    RETURN id, b.id AS target, r, [r.rating] AS values
    UNION ALL
    UNWIND page.authors AS id MATCH (:Tweet {id: id})<-[r:POSTED]-(b:User)
    RETURN id, b.id AS target, r, [] AS values
    UNION ALL
    UNWIND page.tags AS id MATCH (:Tweet {id: id})-[r:TAGGED]->(b:Hashtag)
    RETURN id, b.name AS target, r, [] AS values
    UNION ALL
    UNWIND page.mentions AS id MATCH (:Tweet {id: id})-[r:MENTIONS]->(b:User)
    RETURN id, b.id AS target, r, [] AS values
    UNION ALL
    UNWIND page.replies AS id MATCH (:Tweet {id: id})-[r:REPLY_TO]->(b:Tweet)
    RETURN id, b.id AS target, r, [] AS values
    UNION ALL
    UNWIND page.quotes AS id MATCH (:Tweet {id: id})-[r:QUOTES]->(b:Tweet)
    RETURN id, b.id AS target, r, [] AS values
    UNION ALL
    UNWIND page.shelves AS id MATCH (:Product {id: id})-[r:IN_CATEGORY]->(b:Category)
    RETURN id, b.path AS target, r, [] AS values
    UNION ALL
    UNWIND page.branches AS id MATCH (:Category {path: id})-[r:CHILD_OF]->(b:Category)
    RETURN id, b.path AS target, r, [] AS values
  }
  WITH * WHERE ($asked.targets IS NULL OR target IN $asked.targets) AND coalesce(r.origin, '') <> 'graphrec'
  RETURN collect([id, target, elementId(r), [r.origin] + coalesce(r.also_from, [])] + values) AS rows
}
RETURN rows
