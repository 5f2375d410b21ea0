// Deletes the stored stances of the accounts $ids.
UNWIND $ids AS id
MATCH (:User {id: id})-[s:STANCES {origin: 'graphrec'}]->(:GraphRecStances)
DELETE s
