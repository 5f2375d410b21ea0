// Find an account's id
// Returns the accounts whose handle begins with $handle. The other queries take the id as their user.
// :param handle => '@newton'
MATCH (u:User)
WHERE toLower(toStringOrNull(u.handle)) STARTS WITH toLower(ltrim($handle, '@'))
RETURN u.id AS id, toString(u.handle) AS handle, u.name AS name
ORDER BY size(handle), handle
LIMIT 25
