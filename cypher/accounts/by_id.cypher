// Returns the accounts with the given $ids.
UNWIND $ids AS id
MATCH (u:User {id: id})
RETURN u.id AS id, u.handle AS handle, u.name AS name
