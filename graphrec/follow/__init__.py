"""Who to follow: profiles, candidates, one file a method, and reasons."""
