// Makes tweets quick to find by id.
CREATE INDEX graphrec_tweet_id IF NOT EXISTS FOR (t:Tweet) ON (t.id)
