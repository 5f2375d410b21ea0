"""Measuring who-to-follow methods on a network: by hidden links, and by the papers' own tests."""
