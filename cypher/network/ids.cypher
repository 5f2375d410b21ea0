// Returns the ids of all stubs, or with $stubs false of all other accounts.
MATCH (u:User)
WHERE coalesce(u.stub = true, false) = $stubs AND u.id IS :: STRING NOT NULL
RETURN collect(u.id) AS ids
