// Returns what links $user to each of the accounts $others. The limits keep it quick around a hub.
MATCH (u:User {id: $user})
CALL (u) {
  MATCH (u)-[:FOLLOWS]->(w:User) WHERE w <> u
  WITH DISTINCT w LIMIT 2000
  WITH w, coalesce('@' + toStringOrNull(w.handle), toStringOrNull(w.id)) AS name ORDER BY name WHERE name IS NOT NULL
  RETURN collect(w) AS followees
}
WITH u, followees, COLLECT { UNWIND $others AS id MATCH (v:User {id: id}) RETURN v } AS listed
WITH *,
  COLLECT { MATCH (u)-[x:INTERACTED]->(v) WITH x, v LIMIT 5000 WHERE v IN listed RETURN [v, toStringOrNull(x.kind)] } AS given,
  COLLECT { MATCH (u)<-[x:INTERACTED]-(v) WITH x, v LIMIT 5000 WHERE v IN listed RETURN [v, toStringOrNull(x.kind)] } AS received
UNWIND listed AS v
MATCH (v:User)
WITH *, COUNT { (v)<-[:FOLLOWS]-() } AS followers
// Passing a few followers is quicker than testing each pair. Around a hub it is not.
WITH *, CASE WHEN followers <= 40 * size(followees) AND followers <= 5000
  THEN COLLECT { MATCH (v)<-[:FOLLOWS]-(fan) WHERE fan IN followees AND fan <> v RETURN DISTINCT fan }
  ELSE COLLECT { UNWIND followees AS fan MATCH (fan)-[:FOLLOWS]->(v) WHERE fan <> v RETURN DISTINCT fan }
END AS fans
RETURN v.id AS id, size(fans) AS via, size(followees) AS followees, followers,
  COLLECT {
    UNWIND CASE WHEN size(fans) < 2 THEN fans ELSE followees END AS fan
    WITH fan WHERE fan IN fans LIMIT 2
    MATCH (fan:User) RETURN coalesce('@' + toStringOrNull(fan.handle), toStringOrNull(fan.id))
  } AS via_names,
  EXISTS { (v)-[:FOLLOWS]->(u) } AS follows_back,
  COUNT { MATCH (v)-[:FOLLOWS]->(w) WITH w LIMIT 5000 WHERE w IN followees RETURN DISTINCT w } AS shared,
  [x IN given WHERE x[0] = v | x[1]] AS given, [x IN received WHERE x[0] = v | x[1]] AS received
