// Returns, as columns, the mention score that each of the accounts $ids gives to others, and in how many tweets it names
// them. Each thread in which u names v adds (tweets that u wrote or is named in / tweets) / other accounts in the thread.
// A thread is a conversation, or else the tree of replies under a root.
UNWIND $ids AS id
MATCH (u:User {id: id})-[:POSTED]->(t:Tweet)-[:MENTIONS]->(v:User)
WHERE v <> u AND NOT coalesce(v.stub = true, false)
WITH DISTINCT id, u, t
CALL (t) {
  MATCH (t)-[:REPLY_TO*0..]->(above:Tweet)
  WITH collect(DISTINCT above) AS chain, min(above.conversation) AS conversation
  RETURN chain[-1] AS top, conversation
}
OPTIONAL CALL (conversation) {
  WITH conversation WHERE conversation IS NOT NULL
  MATCH (first:Tweet {id: conversation}) RETURN first
}
WITH id, u, coalesce(first, CASE WHEN conversation IS NULL THEN top END) AS root, conversation
WITH id, u, root, CASE WHEN root IS NULL THEN conversation END AS rootless, min(conversation) AS conversation
CALL (u, root, conversation) {
  CALL (root, conversation) {
    MATCH (root)<-[:REPLY_TO*0..]-(t:Tweet) RETURN t
    UNION
    WITH conversation WHERE conversation IS NOT NULL
    MATCH (:Tweet {conversation: conversation})<-[:REPLY_TO*0..]-(t:Tweet) RETURN t
  }
  WITH [(t)<-[:POSTED]-(author:User) | author] AS authors, [(t)-[:MENTIONS]->(named:User) | named] AS named
  WHERE size(authors) > 0
  WITH count(*) AS tweets, count(CASE WHEN u IN authors + named THEN true END) AS present,
    collect(authors + named) AS people, collect(CASE WHEN u IN authors THEN named END) AS addressed
  WITH 1.0 * present / tweets AS share, addressed,
    COUNT { UNWIND people AS some UNWIND some AS other WITH other WHERE other <> u RETURN DISTINCT other } AS others
  UNWIND addressed AS some
  UNWIND some AS v
  RETURN v, share / others AS score, count(*) AS seen
}
WITH id, v, sum(score) AS score, sum(seen) AS seen
MATCH (v:User)
WHERE v.id IS :: STRING NOT NULL AND NOT coalesce(v.stub = true, false)
RETURN collect(id) AS source, collect(v.id) AS target, collect('mention') AS kind, collect(score) AS score,
  collect(seen) AS seen, collect(0.0) AS total
