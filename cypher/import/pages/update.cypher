// Sets the imported values of pages from $rows.
UNWIND $rows AS row
MATCH (p:Page {id: row.id}) WHERE p.origin IN $sources
SET p.origin = row.origin, p.also_from = row.also_from,
  p.name = row.name, p.category = row.category
