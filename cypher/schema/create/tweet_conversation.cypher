// Makes the tweets of a conversation quick to find.
CREATE INDEX graphrec_tweet_conversation IF NOT EXISTS FOR (t:Tweet) ON (t.conversation)
