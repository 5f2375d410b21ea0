// Returns the products that `graphrec products --all` stored for the accounts $ids and that are still for sale.
// Columns: user string, product string, name string, category string, rank integer, rating integer, cosine float, classrank float, words string, source string, post string, price float, url string
UNWIND $ids AS id
MATCH (u:User {id: id})-[r:RECOMMENDED {origin: 'graphrec'}]->(p:Product)
WHERE coalesce(toBooleanOrNull(p.available), true)
WITH u, p, r ORDER BY u.id, r.rank
RETURN collect([
  u.id, p.id, toStringOrNull(p.name), head([(p)-[:IN_CATEGORY]->(c:Category) | toStringOrNull(c.path)]),
  r.rank, r.rating, r.cosine, r.classrank, reduce(text = head(r.words), word IN tail(r.words) | text + ' ' + word),
  r.source, r.post, toFloatOrNull(p.price), toStringOrNull(p.url)
]) AS rows
