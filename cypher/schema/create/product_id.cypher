// Makes products quick to find by id.
CREATE INDEX graphrec_product_id IF NOT EXISTS FOR (p:Product) ON (p.id)
