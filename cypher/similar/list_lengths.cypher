// Returns the lengths of the follower lists of $user's followees, and of the followee lists of its followers.
MATCH (u:User {id: $user})
RETURN COLLECT {
  MATCH (u)-[:FOLLOWS]->(w:User) WHERE w <> u
  WITH DISTINCT w RETURN COUNT { (w)<-[:FOLLOWS]-() }
} + COLLECT {
  MATCH (u)<-[:FOLLOWS]-(w:User) WHERE w <> u
  WITH DISTINCT w RETURN COUNT { (w)-[:FOLLOWS]->() }
} AS lengths
