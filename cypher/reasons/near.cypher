// Returns in one round trip the facts about $user and each of $others, what they all write, and how $user reacts to them.
CALL () {
  CALL () {
    // include reasons/facts
  }
  RETURN collect([id, followees, via, via_names, shared, follows_back, followers, given, received]) AS facts
}
CALL () {
  CALL () {
    // include reasons/posts with $ids = [$user] + $others
  }
  RETURN collect([id, hashtags, texts]) AS writing
}
CALL () {
  CALL () {
    // include reasons/reactions with $sources = [$user], $targets = $others
  }
  RETURN collect([target, kind]) AS reactions
}
RETURN facts, writing, reactions
