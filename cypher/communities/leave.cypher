// Takes $user out of its community at once, with any label that names it. A community left empty is deleted.
MATCH (u:User {id: $user})-[m:MEMBER_OF {origin: 'graphrec'}]->(c:Community {origin: 'graphrec'})
SET c.size = c.size - 1, c.label = CASE WHEN m.central = 1 AND c.label STARTS WITH 'around ' THEN c.id ELSE c.label END
DELETE m
WITH c WHERE NOT EXISTS { (c)--() }
DELETE c
