// Records that $user does not want to be offered $other.
MATCH (u:User {id: $user}), (v:User {id: $other})
MERGE (u)-[:DISMISSED {origin: 'user'}]->(v)
