// Replaces the membership of each $account by one in its $community, or by none where that is null.
UNWIND range(0, size($account) - 1) AS i
MATCH (u:User {id: $account[i]})
CALL (u) {
  MATCH (u)-[m:MEMBER_OF {origin: 'graphrec'}]->()
  DELETE m
}
WITH i, u
MATCH (c:Community {id: $community[i], origin: 'graphrec'})
CREATE (u)-[:MEMBER_OF {origin: 'graphrec', central: nullIf($central[i], 0)}]->(c)
