// Strongest ties
// Returns paths to the accounts that $user follows and is closest to.
// :param user => 'u001'
MATCH path = (u:User {id: $user})-[f:FRIENDSHIP {origin: 'graphrec', tie: true}]->(:User)
RETURN path, f.weight AS weight
ORDER BY weight DESC
