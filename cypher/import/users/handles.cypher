// Returns a page of the accounts that have a handle or an @name for an id: rows of id, handle, and whether an import
// made the account from the name alone.
MATCH (u:User) WHERE u.id IS :: STRING NOT NULL AND (u.handle IS NOT NULL OR u.stub = true)
WITH u SKIP $skip LIMIT $limit
RETURN collect([u.id, toStringOrNull(u.handle), coalesce(u.id STARTS WITH '@' AND u.origin IN $sources, false)]) AS rows
