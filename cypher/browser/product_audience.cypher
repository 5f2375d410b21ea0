// Who might want a product
// Returns the accounts for which `graphrec products --all` stored $product, the keenest first.
// :param product => 'p037'
MATCH (p:Product {id: $product})<-[r:RECOMMENDED {origin: 'graphrec'}]-(u:User)
RETURN u.id AS id, u.handle AS handle, r.rating AS rating, r.words AS words, r.source AS source
ORDER BY r.source = 'borrowed', r.cosine DESC, id
LIMIT 50
