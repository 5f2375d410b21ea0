// Returns a row for each of the pages $ids that exists: its id and, if an import wrote it, its holders and values.
UNWIND $ids AS id
MATCH (p:Page {id: id})
RETURN collect([id] + CASE WHEN p.origin IN $sources THEN [
  [p.origin] + coalesce(p.also_from, []), p.name, p.category
] ELSE [] END) AS rows
