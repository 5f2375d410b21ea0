// Makes categories quick to find by path.
CREATE INDEX graphrec_category_path IF NOT EXISTS FOR (c:Category) ON (c.path)
