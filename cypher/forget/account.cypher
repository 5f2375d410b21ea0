// Returns the element id of $user, in a list.
MATCH (u:User {id: $user})
RETURN collect(elementId(u)) AS nodes
