// Returns the ids of all stubs, or with $stubs false of all other accounts.
MATCH (u:User)
WHERE coalesce(u.stub, false) = $stubs
RETURN collect(u.id) AS ids
