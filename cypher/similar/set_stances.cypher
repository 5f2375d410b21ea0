// Stores the stances of the accounts $id. They sit on a relationship, so that they go when the account goes.
MERGE (all:GraphRecStances {origin: 'graphrec'})
WITH all
UNWIND range(0, size($id) - 1) AS n
MATCH (u:User {id: $id[n]})
MERGE (u)-[s:STANCES {origin: 'graphrec'}]->(all)
SET s.hashtags = $hashtag[n], s.stances = $stance[n], s.posts = $posts[n], s.digest = $digest[n]
