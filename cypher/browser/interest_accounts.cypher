// Accounts with an interest
// Lists the accounts that declare $interest in any spelling, or whose tweets mention it.
// :param interest => 'astronomy'
// :param k => 25
MATCH (:Interest {name: $interest})<-[:SPELLING_OF*0..1]-(:Interest)<-[r:INTERESTED_IN]-(u:User)
WHERE coalesce(u.discoverable <> false, true) AND (coalesce(r.origin, '') <> 'graphrec' OR r.mentions > 0)
RETURN u.id AS id, u.handle AS handle, max(coalesce(r.origin, '') <> 'graphrec') AS declared,
  max(coalesce(r.mentions, 0)) AS mentions
ORDER BY mentions DESC, id
LIMIT $k
