"""A local Neo4j Community server: fetch its jars, configure it, start and stop it."""
