// Sets the imported values of products from $rows.
UNWIND $rows AS row
MATCH (p:Product {id: row.id}) WHERE p.origin IN $sources
SET p.origin = row.origin, p.also_from = row.also_from,
  p.name = row.name, p.description = row.description, p.tags = row.tags, p.price = row.price, p.url = row.url,
  p.available = row.available
