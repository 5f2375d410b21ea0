// Returns the accounts whose handle, in lower case, is $key. graphrec indexes the handles that it imports.
MATCH (u:User {handle_key: $key})
RETURN u.id AS id, toStringOrNull(u.handle) AS handle, toStringOrNull(u.name) AS name, coalesce(u.stub = true, false) AS stub
