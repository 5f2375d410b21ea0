// Stores the user's word list of one $kind in place of the last. An empty one is not kept.
MERGE (w:GraphRecWords {origin: 'user', kind: $kind})
SET w.left = $left, w.right = $right, w.alone = $alone
WITH w WHERE size($left) = 0
DELETE w
