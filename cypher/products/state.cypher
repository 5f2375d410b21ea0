// Returns the catalogue's size, from the count store, and the digest of the model $name if it has this $version.
CALL () { MATCH (p:Product) RETURN count(p) AS products }
CALL () { MATCH (c:Category) RETURN count(c) AS categories }
CALL () { MATCH ()-[r:IN_CATEGORY]->() RETURN count(r) AS links }
CALL () { MATCH (m:GraphRecModel {name: $name, version: $version, part: 0}) RETURN max(m.digest) AS digest }
RETURN products, categories, links, digest
