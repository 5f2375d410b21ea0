// Returns in how many lists around $user each account appears, as columns. Lists longer than $longest are not read,
// and stubs and undiscoverable accounts are left out.
MATCH (u:User {id: $user})
CALL (u) {
  MATCH (u)-[:FOLLOWS]->(w:User) WHERE w <> u
  WITH DISTINCT w
  CALL (w) {
    RETURN w AS v
    UNION
    WITH w WHERE COUNT { (w)<-[:FOLLOWS]-() } <= $longest
    MATCH (w)<-[:FOLLOWS]-(v) RETURN v
  }
  RETURN v
  UNION ALL
  MATCH (u)<-[:FOLLOWS]-(w:User) WHERE w <> u
  WITH DISTINCT w
  CALL (w) {
    RETURN w AS v
    UNION
    WITH w WHERE COUNT { (w)-[:FOLLOWS]->() } <= $longest
    MATCH (w)-[:FOLLOWS]->(v) RETURN v
  }
  RETURN v
}
WITH v, count(*) AS count
MATCH (v:User)
WHERE v.id IS :: STRING NOT NULL AND NOT coalesce(v.stub = true, false) AND coalesce(v.discoverable <> false, true)
RETURN collect(v.id) AS target, collect(count) AS count
