// Sets the imported values of tweets from $rows.
UNWIND $rows AS row
MATCH (t:Tweet {id: row.id}) WHERE t.origin IN $sources
SET t.origin = row.origin, t.also_from = row.also_from,
  t.text = row.text, t.language = row.language, t.conversation = row.conversation, t.record = row.record,
  t.revision = row.revision,
  t.created_at = CASE WHEN row.created_at IS NOT NULL THEN datetime({epochMillis: row.created_at}) END
