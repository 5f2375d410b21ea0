// Returns the node `n`, or null, for each `id` in $nodes, which maps one kind of node to a list of ids.
UNWIND $nodes.users AS id CALL (id) { OPTIONAL MATCH (u:User {id: id}) RETURN u AS n LIMIT 1 } RETURN id, n
UNION ALL
UNWIND $nodes.posts AS id CALL (id) { OPTIONAL MATCH (t:Tweet {id: id}) RETURN t AS n LIMIT 1 } RETURN id, n
UNION ALL
UNWIND $nodes.products AS id CALL (id) { OPTIONAL MATCH (p:Product {id: id}) RETURN p AS n LIMIT 1 } RETURN id, n
UNION ALL
UNWIND $nodes.pages AS id CALL (id) { OPTIONAL MATCH (g:Page {id: id}) RETURN g AS n LIMIT 1 } RETURN id, n
UNION ALL
UNWIND $nodes.hashtags AS id CALL (id) { OPTIONAL MATCH (h:Hashtag {name: id}) RETURN h AS n LIMIT 1 } RETURN id, n
UNION ALL
UNWIND $nodes.interests AS id CALL (id) { OPTIONAL MATCH (x:Interest {name: id}) RETURN x AS n LIMIT 1 } RETURN id, n
UNION ALL
UNWIND $nodes.categories AS id CALL (id) { OPTIONAL MATCH (c:Category {path: id}) RETURN c AS n LIMIT 1 } RETURN id, n
