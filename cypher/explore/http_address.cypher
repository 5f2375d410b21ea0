// Returns the address at which the server says that it offers Neo4j Browser.
SHOW SETTINGS 'server.http.advertised_address' YIELD value
RETURN value
