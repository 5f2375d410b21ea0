// Takes back a dismissal of $other by $user.
MATCH (u:User {id: $user})-[d:DISMISSED {origin: 'user'}]->(v:User {id: $other})
DELETE d
