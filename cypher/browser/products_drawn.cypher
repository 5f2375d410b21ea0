// Products, drawn
// Returns paths from $user through the products that `graphrec products --all` stored to their root categories.
// :param user => 'u001'
MATCH path = (u:User {id: $user})-[:RECOMMENDED {origin: 'graphrec'}]->(p:Product)
WHERE coalesce(toBooleanOrNull(p.available), true)
RETURN path, [shelf = (p)-[:IN_CATEGORY]->(:Category)-[:CHILD_OF*0..8]->(:Category) | shelf] AS categories
