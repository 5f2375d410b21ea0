// Returns the ids of all products, or with $unavailable of those that are not for sale.
MATCH (p:Product)
WHERE NOT ($unavailable AND coalesce(toBooleanOrNull(p.available), true)) AND p.id IS :: STRING NOT NULL
RETURN collect(p.id) AS ids
