// Returns a row for each of the tweets $ids that exists: its id and, if an import wrote it, its holders and values.
UNWIND $ids AS id
MATCH (t:Tweet {id: id})
RETURN collect([id] + CASE WHEN t.origin IN $sources THEN [
  [t.origin] + coalesce(t.also_from, []), t.text, t.language, t.conversation, t.record, t.revision,
  CASE WHEN t.created_at IS :: ZONED DATETIME THEN t.created_at.epochMillis END
] ELSE [] END) AS rows
