// Returns in one round trip the products $ids and the catalogue's state.
CALL () {
  // include products/state
}
CALL () {
  // include products/by_id
}
RETURN products, categories, links, digest, rows
