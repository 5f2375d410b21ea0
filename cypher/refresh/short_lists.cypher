// Returns those of the accounts $ids that have fewer than $top suggestions, not counting the accounts $withdrawn.
UNWIND $ids AS id
MATCH (u:User {id: id})
WHERE COUNT { (u)-[f:FRIENDSHIP {origin: 'graphrec'}]->(v:User) WHERE f.tie IS NULL AND NOT v.id IN $withdrawn } < $top
RETURN collect(id) AS ids
