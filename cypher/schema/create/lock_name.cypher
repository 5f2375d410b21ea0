// Makes lock names unique, so that two runs wait on one node.
CREATE CONSTRAINT graphrec_lock_name IF NOT EXISTS FOR (l:GraphRecLock) REQUIRE l.name IS UNIQUE
