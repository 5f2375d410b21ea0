// Returns an account with a stored list, else any, and a hashtag: values on which the saved queries show something.
RETURN coalesce(
    COLLECT { MATCH (u:User)-[:FRIENDSHIP {origin: 'graphrec'}]->() WHERE EXISTS { (u)-[:FOLLOWS]->() } RETURN u.id LIMIT 1 }[0],
    COLLECT { MATCH (u:User) RETURN u.id LIMIT 1 }[0]
  ) AS user,
  COLLECT { MATCH (h:Hashtag) RETURN h.name LIMIT 1 }[0] AS hashtag
