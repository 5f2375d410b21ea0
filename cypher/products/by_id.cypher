// Returns the products $ids: id, name, description, tags, category paths, availability, price and link.
UNWIND $ids AS id
MATCH (p:Product {id: id})
WITH p, [(p)-[:IN_CATEGORY]->(c:Category) | coalesce(toStringOrNull(c.path), toStringOrNull(c.name), '')] AS paths
RETURN collect([
  p.id, toStringOrNull(p.name), toStringOrNull(p.description), p.tags, paths,
  coalesce(toBooleanOrNull(p.available), true), toFloatOrNull(p.price), toStringOrNull(p.url)
]) AS rows
