// Makes communities quick to find. The ids need not be unique, since others may have communities too.
CREATE INDEX graphrec_community_id IF NOT EXISTS FOR (c:Community) ON (c.id)
