// Returns the user's own word lists: the synonyms and the lexicon, each as two columns.
MATCH (w:GraphRecWords {origin: 'user'})
RETURN w.kind AS kind, w.left AS left, w.right AS right, w.alone AS alone
