// Returns the ids of the stubs that have no follows in or out, or with $stubs false of all other accounts.
MATCH (u:User)
WHERE u.id IS :: STRING NOT NULL
  AND CASE WHEN u.stub = true THEN NOT EXISTS { (u)-[:FOLLOWS]-() } ELSE false END = $stubs
RETURN collect(u.id) AS ids
