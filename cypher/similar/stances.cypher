// Returns, as columns, the stored stances of those accounts $ids that have as many tweets as when they were stored.
UNWIND $ids AS id
MATCH (u:User {id: id})-[s:STANCES {origin: 'graphrec'}]->(:GraphRecStances)
WHERE s.posts = COUNT { (u)-[:POSTED]->() }
RETURN collect(id) AS id, collect(s.hashtags) AS hashtag, collect(s.stances) AS stance
