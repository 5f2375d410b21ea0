// Returns how much there is of each kind of data that graphrec reads, whoever wrote it.
CALL () {
  MATCH (u:User) WHERE u.id IS NOT NULL
  RETURN count(CASE WHEN u.stub = true THEN null ELSE u END) AS accounts, count(CASE WHEN u.stub = true THEN u END) AS stubs
}
RETURN accounts, stubs,
  COUNT { ()-[:FOLLOWS]->() } AS follows,
  COUNT { (:Tweet) } AS posts,
  COUNT { ()-[:RETWEETED]->() } AS retweets,
  COUNT { ()-[:LIKED]->() } AS likes,
  COUNT { ()-[:MENTIONS]->() } AS mentions,
  COUNT { (:Hashtag) } AS hashtags,
  COUNT { ()-[:INTERACTED]->() } AS interactions,
  COUNT { ()-[:BLOCKS]->() } AS blocks,
  COUNT { ()-[:MUTES]->() } AS mutes,
  COUNT { ()-[:DISMISSED]->() } AS dismissals,
  COUNT { ()-[r:INTERESTED_IN]->() WHERE coalesce(r.origin, '') <> 'graphrec' } AS declared_interests,
  COUNT { (:Product) } AS products,
  COUNT { ()-[:RATED]->() } AS ratings,
  COUNT { (:Page) } AS pages,
  COUNT { MATCH (grave:GraphRecForgotten) RETURN DISTINCT grave.account } AS forgotten
