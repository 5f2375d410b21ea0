// Creates tweets from the columns in $new. A column that is absent gives nulls.
UNWIND range(0, size($new.id) - 1) AS i
CREATE (t:Tweet {
  id: $new.id[i], origin: $source, text: $new.text[i], language: $new.language[i], conversation: $new.conversation[i],
  record: $new.record[i], revision: $new.revision[i],
  created_at: CASE WHEN $new.created_at[i] IS NOT NULL THEN datetime({epochMillis: $new.created_at[i]}) END
})
