// Makes account ids unique, and quick to find.
CREATE CONSTRAINT graphrec_user_id IF NOT EXISTS FOR (u:User) REQUIRE u.id IS UNIQUE
