// Makes interests' names unique, and quick to find.
CREATE CONSTRAINT graphrec_interest_name IF NOT EXISTS FOR (i:Interest) REQUIRE i.name IS UNIQUE
