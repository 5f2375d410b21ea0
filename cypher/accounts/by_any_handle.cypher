// Returns the same as by_handle by a scan, which also finds accounts that others wrote or renamed.
MATCH (u:User) WHERE toLower(u.handle) = $key
RETURN u.id AS id, u.handle AS handle, u.name AS name, coalesce(u.stub, false) AS stub
