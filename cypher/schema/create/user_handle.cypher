// Makes handles quick to find in any letter case.
CREATE INDEX graphrec_user_handle IF NOT EXISTS FOR (u:User) ON (u.handle_key)
