// Returns a row for each of the accounts $ids that exists: its id and, if an import wrote it, its holders and values.
UNWIND $ids AS id
MATCH (u:User {id: id})
RETURN collect([id] + CASE WHEN u.origin IN $sources THEN [
  [u.origin] + coalesce(u.also_from, []), u.handle, u.handle_key, u.name, u.bio, u.location, u.language, u.gender,
  u.discoverable, u.stub, u.revision
] ELSE [] END) AS rows
