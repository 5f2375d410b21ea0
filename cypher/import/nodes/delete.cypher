// Deletes those imported $nodes that have no relationships, and returns their count.
CALL () {
  // include import/nodes/find
}
WITH n WHERE n.origin IN $sources AND NOT EXISTS { (n)--() }
DELETE n
RETURN count(*) AS count
