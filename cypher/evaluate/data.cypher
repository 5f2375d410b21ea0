// Returns which kinds of data there are to evaluate on.
RETURN EXISTS { (:User)-[:FOLLOWS]->(:User) } AS follows,
  EXISTS { (:User)-[:INTERACTED]->(:User) } OR EXISTS { (:Tweet)-[:MENTIONS]->(:User) }
    OR EXISTS { (:User)-[:RETWEETED]->(:Tweet) } OR EXISTS { (:Tweet)-[:REPLY_TO]->(:Tweet) } AS interactions,
  EXISTS { (:User)-[:INTERESTED_IN]->(:Interest) } AS interests,
  EXISTS { (:Product) } AS products
