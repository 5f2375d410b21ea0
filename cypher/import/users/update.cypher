// Sets the imported values of accounts from $rows.
UNWIND $rows AS row
MATCH (u:User {id: row.id}) WHERE u.origin IN $sources
SET u.origin = row.origin, u.also_from = row.also_from,
  u.handle = row.handle, u.handle_key = row.handle_key, u.name = row.name, u.bio = row.bio, u.location = row.location,
  u.language = row.language, u.gender = row.gender, u.discoverable = row.discoverable, u.stub = row.stub,
  u.revision = row.revision
