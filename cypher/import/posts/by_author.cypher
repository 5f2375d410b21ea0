// Returns a page of the ids of the tweets by the accounts $ids.
UNWIND $ids AS id
MATCH (:User {id: id})-[:POSTED]->(t:Tweet)
WITH t SKIP $skip LIMIT $limit
RETURN collect([t.id]) AS rows
