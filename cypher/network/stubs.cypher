// Returns the ids of the $limit stubs that each of the accounts $ids mentions, retweets, likes or answers most.
UNWIND $ids AS id
MATCH (u:User {id: id})
CALL (u) {
  CALL (u) {
    MATCH (u)-[:POSTED]->(:Tweet)-[:MENTIONS]->(v:User) RETURN v
    UNION ALL MATCH (u)-[:POSTED]->(:Tweet)-[:REPLY_TO|QUOTES]->(:Tweet)<-[:POSTED]-(v:User) RETURN v
    UNION ALL MATCH (u)-[:RETWEETED|LIKED]->(:Tweet)<-[:POSTED]-(v:User) RETURN v
    UNION ALL MATCH (u)-[:INTERACTED]->(v:User) RETURN v
  }
  WITH v, count(*) AS count WHERE v.stub = true AND v.id IS :: STRING NOT NULL
  RETURN v.id AS stub ORDER BY count DESC, stub LIMIT $limit
}
RETURN collect(DISTINCT stub) AS ids
