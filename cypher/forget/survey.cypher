// Returns what there is about $user: the account and its posts, with their relationships, and whose each part is.
// $ours gives the origins that are graphrec's, by relationship type, and $known the properties that it writes.
MATCH (u:User {id: $user})
WITH u, COLLECT { MATCH (u)-[:POSTED]->(t:Tweet) RETURN DISTINCT t } AS posts
WITH u, size(posts) AS all_posts, [t IN posts WHERE t.origin IN $sources] AS posts
CALL (u, posts) {
  UNWIND posts + u AS n
  MATCH (n)-[r]-()
  WITH type(r) AS type, coalesce(r.origin IN $ours[type(r)], false) AS ours, count(DISTINCT r) AS count
  ORDER BY type
  RETURN collect({type: type, ours: ours, count: count}) AS relationships
}
RETURN coalesce(u.origin IN $sources, false) AS imported, size(posts) AS posts, all_posts - size(posts) AS other_posts,
  relationships,
  COLLECT {
    UNWIND posts + u AS n
    UNWIND [key IN keys(n) WHERE NOT key IN $known] + [label IN labels(n) WHERE NOT label IN $labels | ':' + label] AS name
    WITH n, name WHERE n.origin IN $sources
    RETURN DISTINCT name ORDER BY name
  } AS added,
  COUNT { MATCH (u)<-[:MENTIONS]-(t:Tweet) WHERE NOT EXISTS { (u)-[:POSTED]->(t) } RETURN DISTINCT t } AS mentions
