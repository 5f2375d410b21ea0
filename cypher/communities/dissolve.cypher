// Deletes the communities $community, whose members have left. One that others have linked to stays, with size 0.
UNWIND $community AS id
MATCH (c:Community {id: id, origin: 'graphrec'})
SET c.size = 0, c.label = id
WITH c WHERE NOT EXISTS { (c)--() }
DELETE c
