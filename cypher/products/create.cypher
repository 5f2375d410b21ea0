// Creates RECOMMENDED edges from $rows, which are laid out as in stored.cypher without the first column.
UNWIND $rows AS row
MATCH (u:User {id: row[0]})
MATCH (p:Product {id: row[1]})
CREATE (u)-[:RECOMMENDED {
  origin: 'graphrec', rank: row[2], rating: row[3], cosine: row[4], classrank: row[5], words: row[6], source: row[7],
  post: row[8]
}]->(p)
