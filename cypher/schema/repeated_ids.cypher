// Returns how many ids belong to more than one account, and the first few.
MATCH (u:User) WHERE u.id IS NOT NULL
WITH u.id AS id, count(*) AS accounts WHERE accounts > 1
WITH id ORDER BY id
RETURN count(id) AS count, collect(id)[..10] AS ids
