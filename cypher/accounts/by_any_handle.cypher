// Returns the same as by_handle by a scan, which also finds accounts that others wrote or renamed.
MATCH (u:User) WHERE toLower(toStringOrNull(u.handle)) = $key
RETURN u.id AS id, toStringOrNull(u.handle) AS handle, toStringOrNull(u.name) AS name, coalesce(u.stub = true, false) AS stub
