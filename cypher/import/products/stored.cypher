// Returns a row for each of the products $ids that exists: its id and, if an import wrote it, its holders and values.
UNWIND $ids AS id
MATCH (p:Product {id: id})
RETURN collect([id] + CASE WHEN p.origin IN $sources THEN [
  [p.origin] + coalesce(p.also_from, []), p.name, p.description, p.tags, p.price, p.url, p.available
] ELSE [] END) AS rows
