// Returns how often each account's tweets mention the accounts $ids, as columns. `target` is a position in $ids.
UNWIND range(0, size($ids) - 1) AS i
MATCH (v:User {id: $ids[i]})<-[:MENTIONS]-(:Tweet)<-[:POSTED]-(u:User)
WITH i, u, count(*) AS count
WHERE u.id IS :: STRING NOT NULL
RETURN collect(u.id) AS source, collect(i) AS target, collect('mention') AS kind, collect(count) AS count
