// Returns how much graphrec has derived, by kind.
RETURN COUNT { ()-[:FRIENDSHIP {origin: 'graphrec'}]->() } AS friendships,
  COUNT { (:Community {origin: 'graphrec'}) } AS communities,
  COUNT { ()-[:MEMBER_OF {origin: 'graphrec'}]->() } AS memberships,
  COUNT { ()-[:SIMILAR_TO {origin: 'graphrec'}]->() } AS similar_accounts,
  COUNT { ()-[:INTERESTED_IN {origin: 'graphrec'}]->() } AS inferred_interests,
  COUNT { (:Rule {origin: 'graphrec'}) } AS rules,
  COUNT { ()-[:RECOMMENDED {origin: 'graphrec'}]->() } AS recommended_products,
  COUNT { MATCH (m:GraphRecModel {origin: 'graphrec'}) RETURN DISTINCT m.name } AS models
