// Returns a page of the ids of the accounts, tweets or products ($kind) that $source holds.
CALL () {
  MATCH (u:User) WHERE $kind = 'users' AND u.stub IS NULL RETURN u AS n, u.id AS id
  UNION ALL MATCH (t:Tweet) WHERE $kind = 'posts' RETURN t AS n, t.id AS id
  UNION ALL MATCH (p:Product) WHERE $kind = 'products' RETURN p AS n, p.id AS id
}
WITH id WHERE n.origin = $source OR $source IN n.also_from
WITH id SKIP $skip LIMIT $limit
RETURN collect([id]) AS rows
