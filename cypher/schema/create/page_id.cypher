// Makes pages quick to find by id.
CREATE INDEX graphrec_page_id IF NOT EXISTS FOR (p:Page) ON (p.id)
