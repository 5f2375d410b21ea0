// Returns a page of the ids of all accounts.
MATCH (u:User) WHERE u.id IS :: STRING NOT NULL
WITH u SKIP $skip LIMIT $limit
RETURN collect([u.id]) AS rows
