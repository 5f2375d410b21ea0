// Returns what each account can be called, for "did you mean".
MATCH (u:User) WHERE NOT coalesce(u.stub, false)
RETURN collect(coalesce('@' + u.handle, u.id)) AS names
