// Returns in one round trip the facts about $user and each of $others, what they all write, and how $user reacts to them.
UNWIND [$others] AS others
CALL (others) {
  CALL (others) {
    // include reasons/facts with $others = others
  }
  RETURN collect([id, followees, via, via_names, shared, follows_back, followers, given, received]) AS facts
}
CALL (others) {
  CALL (others) {
    // include reasons/posts with $ids = [$user] + others
  }
  RETURN collect([id, hashtags, texts]) AS writing
}
CALL (others) {
  CALL (others) {
    // include reasons/reactions with $sources = [$user], $targets = others
  }
  RETURN collect([target, kind]) AS reactions
}
RETURN {facts: facts, writing: writing, reactions: reactions} AS near
