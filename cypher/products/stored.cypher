// Returns the RECOMMENDED edges that graphrec stored for the accounts $ids.
UNWIND $ids AS id
MATCH (u:User {id: id})-[r:RECOMMENDED {origin: 'graphrec'}]->(p:Product)
RETURN collect([elementId(r), id, p.id, r.rank, r.rating, r.cosine, r.classrank, r.words, r.source, r.post]) AS rows
