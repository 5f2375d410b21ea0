// Returns what each account can be called, for "did you mean".
MATCH (u:User) WHERE NOT coalesce(u.stub = true, false)
RETURN collect(coalesce('@' + toStringOrNull(u.handle), toStringOrNull(u.id))) AS names
