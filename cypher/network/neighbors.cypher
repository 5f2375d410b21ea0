// Returns the ids of up to $limit followees of the accounts $ids, and of as many followers.
UNWIND $ids AS id
MATCH (u:User {id: id})
CALL (u) {
  MATCH (u)-[:FOLLOWS]->(v:User) RETURN v LIMIT $limit
  UNION MATCH (u)<-[:FOLLOWS]-(v:User) RETURN v LIMIT $limit
}
WITH v WHERE v.id IS :: STRING NOT NULL
RETURN collect(v.id) AS ids
