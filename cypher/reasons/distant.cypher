// Returns in one round trip what is worth a look only where nothing closer links $user to the accounts $others.
CALL () {
  CALL () {
    // include reasons/reactions with $sources = $others, $targets = [$user]
  }
  RETURN collect([source, kind]) AS reactions
}
CALL () {
  CALL () {
    // include reasons/lookalikes
  }
  RETURN collect([id, name, shared]) AS lookalikes
}
RETURN reactions, lookalikes
