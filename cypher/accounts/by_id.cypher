// Returns the accounts with the given $ids.
UNWIND $ids AS id
MATCH (u:User {id: id})
RETURN u.id AS id, toStringOrNull(u.handle) AS handle, toStringOrNull(u.name) AS name
