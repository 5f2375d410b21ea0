// Returns the labels whose ids are integers, judged by the first few nodes. One id such as '42' speaks against it.
CALL () {
  MATCH (u:User) RETURN 'User' AS label, u.id AS id LIMIT 100
  UNION ALL MATCH (t:Tweet) RETURN 'Tweet' AS label, t.id AS id LIMIT 100
  UNION ALL MATCH (p:Product) RETURN 'Product' AS label, p.id AS id LIMIT 100
  UNION ALL MATCH (g:Page) RETURN 'Page' AS label, g.id AS id LIMIT 100
}
WITH label, collect(id) AS ids
WHERE any(id IN ids WHERE id IS :: INTEGER) AND none(id IN ids WHERE id = toString(toIntegerOrNull(id)))
RETURN collect(label) AS labels
