// Products, and why
// Returns what `graphrec products --all` stored for $user and is still for sale, with the post and words behind each.
// :param user => 'u001'
MATCH (u:User {id: $user})-[r:RECOMMENDED {origin: 'graphrec'}]->(p:Product)
WHERE coalesce(toBooleanOrNull(p.available), true)
RETURN p.name AS product, head([(p)-[:IN_CATEGORY]->(c:Category) | c.path]) AS category, r.rating AS rating,
  r.words AS words, r.source AS source,
  CASE r.source
    WHEN 'page' THEN head([(u)-[:LIKED]->(page:Page) WHERE page.id = r.post | page.name])
    ELSE head([(u)-[:POSTED|RETWEETED|LIKED]->(t:Tweet) WHERE t.id = r.post | t.text])
  END AS post
ORDER BY r.rank
