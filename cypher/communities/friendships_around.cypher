// Returns for each account in $ids its $most heaviest friendships, in either direction, with accounts that are no stubs.
UNWIND $ids AS id
MATCH (u:User {id: id})
CALL (u) {
  MATCH (u)-[f:FRIENDSHIP {origin: 'graphrec'}]-(v:User)
  WHERE f.weight > 0 AND NOT coalesce(v.stub = true, false)
  WITH v.id AS other, f.weight AS weight ORDER BY weight DESC, other LIMIT $most
  RETURN collect([other, weight]) AS friends
}
RETURN id, friends
