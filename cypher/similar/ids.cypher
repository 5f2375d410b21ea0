// Returns the ids of the accounts, and of those stubs that follow or are followed.
MATCH (u:User)
WHERE NOT coalesce(u.stub = true, false) OR EXISTS { (u)-[:FOLLOWS]-() }
RETURN collect(u.id) AS ids
