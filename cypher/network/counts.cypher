// Returns how many relationships of each imported type there are. Neo4j keeps these counts, so nothing is scanned.
CALL () { MATCH ()-[:FOLLOWS]->() RETURN count(*) AS follows }
CALL () { MATCH ()-[:POSTED|RETWEETED]->() RETURN count(*) AS posts }
CALL () { MATCH ()-[:BLOCKS|MUTES|DISMISSED]->() RETURN count(*) AS exclusions }
CALL () { MATCH ()-[:INTERACTED]->() RETURN count(*) AS totals }
CALL () { MATCH ()-[:MENTIONS]->() RETURN count(*) AS mentions }
CALL () { MATCH ()-[:REPLY_TO]->() RETURN count(*) AS replies }
CALL () { MATCH ()-[:RETWEETED|LIKED|QUOTES]->() RETURN count(*) AS reactions }
RETURN follows, posts, exclusions, totals, mentions, replies, reactions
