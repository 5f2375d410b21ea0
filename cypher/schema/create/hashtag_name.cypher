// Makes hashtags quick to find by name.
CREATE INDEX graphrec_hashtag_name IF NOT EXISTS FOR (h:Hashtag) ON (h.name)
