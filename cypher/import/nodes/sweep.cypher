// Deletes up to $limit imported nodes that stood only for relationships that are gone. Returns their count.
CALL () {
  MATCH (n:Hashtag|Interest|Page) WHERE NOT EXISTS { (n)--() } RETURN n
  UNION ALL MATCH (t:Tweet) WHERE NOT EXISTS { (t)--() } AND t.text IS NULL AND t.created_at IS NULL RETURN t AS n
  UNION ALL MATCH (p:Product) WHERE p.name IS NULL AND p.description IS NULL AND p.tags IS NULL AND p.price IS NULL
    AND NOT EXISTS { (p)--() } RETURN p AS n
  UNION ALL MATCH (c:Category) WHERE NOT EXISTS { (c)<--() }
    AND NOT EXISTS { (c)-[r]->() WHERE NOT coalesce(r.origin, '') IN $sources } RETURN c AS n
  UNION ALL MATCH (u:User {stub: true})
    WHERE NOT EXISTS { (u)-[r]-() WHERE coalesce(r.origin, '') <> 'graphrec' } RETURN u AS n
}
WITH n WHERE n.origin IN $sources
WITH n LIMIT $limit
DETACH DELETE n
RETURN count(*) AS count
