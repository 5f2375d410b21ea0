// Returns the ratings that the accounts $ids gave.
UNWIND $ids AS id
MATCH (u:User {id: id})-[r:RATED]->(p:Product)
RETURN id AS user, p.id AS product, toFloatOrNull(r.rating) AS rating
