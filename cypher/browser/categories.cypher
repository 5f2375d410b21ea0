// Product categories
// Returns each category with the number of products in it and below it.
MATCH (c:Category)<-[:CHILD_OF*0..8]-(:Category)<-[:IN_CATEGORY]-(p:Product)
RETURN c.path AS category, count(DISTINCT p) AS products
ORDER BY category
